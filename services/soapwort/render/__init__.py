"""Tables and pictures for hand-outs. Every writer escapes users' text for its format."""
