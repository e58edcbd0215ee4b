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
  /** @param {Fields} detail */
  constructor({ limit, allowed }) {
    super(
      `This is too large for the server: it passes the limit ${limit}, which is ${allowed.toLocaleString("en")}.`,
    );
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
