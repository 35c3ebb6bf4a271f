"""The author's tools: new, graph and the language server. Private."""
