/** A request to edit and send. Nothing is sent unasked, or sent again. */

import { replyListing } from "../../bench/messages.js";
import { post } from "../../soap/client.js";
import { Unavailable } from "../../soap/failures.js";
import { asCurl } from "../../soap/snippets.js";
import { button, columns, fill, h, row } from "../../ui/dom.js";
import { Editor } from "../../ui/editor.js";
import { copyButton } from "../../ui/files.js";
import { notice } from "../../ui/notices.js";

/** @import {Service} from "../../soap/schema.js" */

/**
 * `show` puts a request in the editor, as a link does.
 * @param {Service} service @param {string} sample @param {string} first The request to open on.
 * @param {(request: string) => void} onEdit @param {string} [help]
 */
export function sender(service, sample, first, onEdit, help) {
  const reply = h("div", {}, notice("note", "Send the request to see its reply."));
  const outdated = notice("note", "The request has changed since this reply.");
  /** @type {string | null} */
  let sent = null;
  let sending = new AbortController();
  const editor = new Editor("Request", edited, { maxRows: 14, files: false, help });
  const go = Object.assign(button("Send", send), { className: "primary" });

  /** @param {string} request */
  function show(request) {
    editor.value = request;
    go.disabled = !request.trim();
    outdated.hidden = sent === null || sent === request;
  }

  /** @param {string} request */
  function edited(request) {
    show(request);
    onEdit(request);
  }

  function stop() {
    sending.abort();
    fill(
      reply,
      notice("warning", "You stopped waiting. The server may still carry the request out."),
    );
    go.focus();
  }

  async function send() {
    sending.abort();
    sending = new AbortController();
    const { signal } = sending;
    sent = editor.value;
    outdated.hidden = true;
    fill(reply, notice("note", row("Waiting for the reply…", button("Stop", stop))));
    try {
      fill(reply, replyListing(await post(service, sent, signal), true));
    } catch (error) {
      if (error instanceof Unavailable)
        fill(reply, notice("warning", error.message, " Send it again."));
      else if (!signal.aborted) throw error;
    }
  }

  show(first);
  const again = button("Use the sample", () => editor.replace(sample));
  const curl = copyButton("Copy as curl", () => asCurl({ service, request: editor.value }));
  const sides = columns(
    h("div", { class: "stack" }, row(go, curl, again), editor.element),
    h("div", { class: "stack reply", "aria-live": "polite" }, outdated, reply),
  );
  return Object.assign(sides, { show });
}
