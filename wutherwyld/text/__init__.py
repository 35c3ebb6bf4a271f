"""Text, whoever wrote it: emphasis, spacing, Markdown, languages, and the interface's sentences."""
