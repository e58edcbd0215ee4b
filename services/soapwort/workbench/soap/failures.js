/** The ways in which a call can fail. Each message is fit to show as it is. */

/** Sending the same request again would not help. */
export class Refusal extends Error {
  /** @param {string} message @param {Diagnostic[]} diagnostics */
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

export class LimitExceeded extends Refusal {
  /** @param {string} reason What was too large. @param {string} limit */
  constructor(reason, limit) {
    super(`This is too large for the server: ${reason}.`);
    this.reason = reason;
    this.limit = limit;
  }
}

/** The server is busy or lost, and the request is worth sending again. */
export class Unavailable extends Error {
  /** @param {string} message @param {number} seconds How long to wait first. */
  constructor(message, seconds) {
    super(message);
    this.seconds = seconds;
  }
}
