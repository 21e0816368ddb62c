interface Page {
  readonly title: string;
  readonly style: string;
  /** Content-Security-Policy directives for what the page holds besides its style. */
  readonly allows?: readonly string[];
}

/** One HTML file that cannot reach the network, whatever the data holds. Every argument is markup, already escaped. */
export function offlinePage({ title, style, allows = [] }: Page, body: string): string {
  const policy = ["default-src 'none'", "style-src 'unsafe-inline'", ...allows].join('; ');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
${body}
</body>
</html>
`;
}
