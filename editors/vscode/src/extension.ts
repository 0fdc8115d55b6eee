// Starts `proofread lsp`, and offers its commands in the Command Palette.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

const DOCUMENTS = [
  { scheme: "file", language: "markdown" },
  { scheme: "file", pattern: "**/*.mdx" },
  { scheme: "file", pattern: "**/proofread.toml" },
  { scheme: "untitled", language: "markdown" },
  { scheme: "untitled", language: "mdx" },
];

let client: LanguageClient | undefined;
let lastRestart = Promise.resolve();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("proofread", { log: true });
  // One after another, or two quick changes of a setting would leave two servers.
  const restart = () => (lastRestart = lastRestart.then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("proofread.restart", restart),
    vscode.commands.registerCommand("proofread.editor.fixAll", fixAll),
    vscode.commands.registerCommand("proofread.editor.reviewDocument", () => review("Document")),
    vscode.commands.registerCommand("proofread.editor.reviewSelection", () => review("Selection")),
    vscode.workspace.onDidChangeConfiguration((change) =>
      change.affectsConfiguration("proofread") ? restart() : undefined,
    ),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("proofread");
  const command = expandHome(settings.get("path", "")) || "proofread";
  const bannedFile = expandHome(settings.get("bannedFile", ""));
  const env = bannedFile ? { ...process.env, PROOFREAD_BANNED_FILE: bannedFile } : process.env;
  // Windows looks for a program in the working folder first, so that must not be the workspace.
  const options = { cwd: homedir(), env };
  try {
    await deactivate();
    // A server that dies at start gives no reason, but this command fails for the same ones.
    await promisify(execFile)(command, ["rules"], options);
    const server = { command, args: ["lsp"], options };
    client = new LanguageClient("proofread", server, { documentSelector: DOCUMENTS, outputChannel });
    await client.start();
  } catch (error) {
    void explain(command, error as NodeJS.ErrnoException);
  }
}

function expandHome(path: string): string {
  return path.trim().replace(/^~(?=[/\\])/, homedir);
}

async function explain(command: string, error: NodeJS.ErrnoException): Promise<void> {
  const message =
    error.code === "ENOENT"
      ? vscode.l10n.t(
          'The program "{0}" was not found. Install proofread, or give its path in the setting proofread.path.',
          command,
        )
      : vscode.l10n.t("proofread cannot start: {0}", error.message);
  const [settings, retry] = [vscode.l10n.t("Open Settings"), vscode.l10n.t("Try Again")];
  const choice = await vscode.window.showErrorMessage(message, settings, retry);
  if (choice === settings) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "proofread.");
  } else if (choice === retry) {
    await vscode.commands.executeCommand("proofread.restart");
  }
}

async function fixAll(): Promise<void> {
  await vscode.commands.executeCommand("editor.action.sourceAction", {
    kind: "source.fixAll.proofread",
    apply: "first",
  });
}

async function review(subject: "Document" | "Selection"): Promise<void> {
  if (!client?.isRunning()) {
    await vscode.commands.executeCommand("proofread.restart");
  }
  const editor = vscode.window.activeTextEditor;
  if (!client || !editor) {
    return;
  }
  const convert = client.code2ProtocolConverter;
  await client.sendRequest(ExecuteCommandRequest.type, {
    command: `proofread.review${subject}`,
    arguments: [convert.asUri(editor.document.uri), convert.asRange(editor.selection)],
  });
}
