/** A request or a reply, with the WSDL's names. */
// biome-ignore lint/suspicious/noExplicitAny: each record's shape is known only from the WSDL.
type Fields = Record<string, any>;

/** What a page's user has typed and chosen, by each input's key. */
type Values = Record<string, string>;

/** A place in a text. Lines and columns count code points from 1, and the end is excluded. */
interface Place {
  line: number;
  column?: number | null;
  endLine?: number | null;
  endColumn?: number | null;
}

interface Diagnostic extends Omit<Place, "line"> {
  severity: "error" | "warning" | "note";
  code?: string;
  message: string;
  line?: number | null;
  input?: string | null;
  hint?: string | null;
  /** As JSON, the readings of a text that has several. */
  readings?: string | null;
  /** The page that reads the text, if it is of another kind. The workbench adds this. */
  page?: string;
  /** The limit that it tells of. The workbench moves that name here from the message. */
  limit?: string;
  /** The buttons and links to show with it. The workbench adds these. */
  actions?: HTMLElement[];
}

/** Something to show. A string is always text, never markup. */
type Content = Node | string | number | null | undefined | false | Content[];

/** Values for the registry page's sample requests: for `all` operations, and for one by its name.
 * A field that has a value is sent even if it is optional. */
type Samples = Record<string, Fields>;
