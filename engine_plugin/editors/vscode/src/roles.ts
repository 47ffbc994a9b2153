import * as vscode from "vscode";

/** The server's modifiers, each of which has a colour `cif.<modifier>` in package.json. */
const ROLES = ["role0", "role1", "role2", "role3", "role4", "role5", "role6", "role7"];

/**
 * Gives each role its colour. Themes know nothing of our modifiers, and an extension has no way to colour a semantic
 * token for light and dark themes alike, so the tokens are decorated instead.
 */
export class RoleColours implements vscode.Disposable {
  private readonly styles = new Map(
    ROLES.map((role) => [
      role,
      vscode.window.createTextEditorDecorationType({
        color: new vscode.ThemeColor(`cif.${role}`),
        rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
      }),
    ]),
  );
  private painted = new WeakMap<vscode.TextDocument, Map<string, vscode.Range[]>>();
  private readonly listener = vscode.window.onDidChangeVisibleTextEditors(() => {
    this.paint();
  });

  /** Takes a document's tokens, in the protocol's relative encoding, and the server's legend of modifiers. */
  update(document: vscode.TextDocument, data: Uint32Array, modifiers: string[]): void {
    const ranges = new Map(ROLES.map((role) => [role, [] as vscode.Range[]]));
    let line = 0;
    let column = 0;
    for (let at = 0; at < data.length; at += 5) {
      const [down = 0, across = 0, length = 0, , bits = 0] = data.subarray(at, at + 5);
      line += down;
      column = down === 0 ? column + across : across;
      modifiers.forEach((modifier, bit) => {
        if (bits & (1 << bit)) {
          ranges.get(modifier)?.push(new vscode.Range(line, column, line, column + length));
        }
      });
    }
    this.painted.set(document, ranges);
    this.paint(document);
  }

  clear(): void {
    this.painted = new WeakMap();
    this.paint();
  }

  dispose(): void {
    this.listener.dispose();
    for (const style of this.styles.values()) {
      style.dispose();
    }
  }

  private paint(only?: vscode.TextDocument): void {
    for (const editor of vscode.window.visibleTextEditors) {
      if (only === undefined || editor.document === only) {
        for (const [role, style] of this.styles) {
          editor.setDecorations(style, this.painted.get(editor.document)?.get(role) ?? []);
        }
      }
    }
  }
}
