// Starts `wutherwyld lsp` for VS Code. See docs/editors.md.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
  const command = workspace.getConfiguration("wyld").get("command", "wutherwyld");
  client = new LanguageClient(
    "wyld",
    "Wyld",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "wyld" })),
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.wyld") },
    },
  );
  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `"${command} lsp" did not start. Try it in a terminal, or set wyld.command to its whole path.`,
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
