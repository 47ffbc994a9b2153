import { execFile } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { RoleColours } from "./roles";

const INSTALL = "Run `cargo install --path engine_plugin/cli` in bevy_cif's repository, or set `cif.path`.";

let client: LanguageClient | undefined;
/** Starts and stops wait their turn, so that two quick changes of a setting can't leave two servers running. */
let queue = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const colours = new RoleColours();
  const output = vscode.window.createOutputChannel("CiF", { log: true });
  const restart = () =>
    (queue = queue
      .then(async () => {
        await stop();
        colours.clear();
        await start(colours, output);
      })
      .catch((error: unknown) => {
        complain(`The CiF language server did not start: ${String(error)}`);
      }));
  context.subscriptions.push(
    colours,
    output,
    vscode.commands.registerCommand("cif.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cif")) {
        void restart();
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return queue.then(stop);
}

async function start(colours: RoleColours, output: vscode.LogOutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("cif");
  const command = resolve(settings.get("path", "").trim() || "cif");
  const problem = await probe(command);
  if (problem !== undefined) {
    complain(`${problem} ${INSTALL}`);
    return;
  }
  client = new LanguageClient(
    "cif",
    "CiF",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.ron" }],
      initializationOptions: { noteFormerNames: settings.get("noteFormerNames", true) },
      outputChannel: output,
      middleware: {
        async provideDocumentSemanticTokens(document, cancellation, next) {
          const version = document.version;
          const tokens = await next(document, cancellation);
          const legend = client?.initializeResult?.capabilities.semanticTokensProvider?.legend;
          if (tokens && legend && document.version === version) {
            colours.update(document, tokens.data, legend.tokenModifiers);
          }
          return tokens;
        },
      },
    },
  );
  await client.start();
}

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // A server that has crashed can't be stopped, which is no reason not to start another.
  await old?.dispose().catch(() => undefined);
}

/** Expands `~`, and starts a relative path at the workspace. A bare name is left for the `PATH`. */
function resolve(command: string): string {
  if (/^~[/\\]/.test(command)) {
    return path.join(homedir(), command.slice(2));
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder !== undefined && /[/\\]/.test(command) ? path.resolve(folder, command) : command;
}

/** Says why `command` can't serve, if it can't. */
function probe(command: string): Promise<string | undefined> {
  return new Promise((done) => {
    execFile(command, ["lsp", "--help"], { timeout: 10_000 }, (error) => {
      if (error === null) {
        done(undefined);
      } else if (error.code === "ENOENT") {
        done(`The command "${command}" was not found.`);
      } else if (typeof error.code === "number") {
        done(`"${command}" has no language server: it is too old, or is another program.`);
      } else {
        done(`"${command}" could not be run: ${error.message.trim()}.`);
      }
    });
  });
}

function complain(message: string): void {
  void vscode.window.showErrorMessage(message, "Open settings").then(async (choice) => {
    if (choice !== undefined) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "cif.path");
    }
  });
}
