// What agents write inside a paragraph beyond CommonMark.

import type MarkdownIt from 'markdown-it';
import type StateCore from 'markdown-it/lib/rules_core/state_core.mjs';
import type StateInline from 'markdown-it/lib/rules_inline/state_inline.mjs';
import { lazyRegex } from '../../util/regex.js';
import type { ContentMeta, ParserState } from './token.js';

const URL_UNDERSCORES = /(?<=(?:https?:\/\/|\bwww\.)[^\s<>()[\]]{1,500})_+(?![_.,;:!?)*]*(?:\s|$))/y;
/** CommonMark does not close bold between a colon and a letter. */
const BOLD_LABEL = /(?<![^\s|·])\*\*([^\s*`[][^*`[\n]{0,80}[:：])\*\*(?=[^\s*])/y;
const MATH = /(?<![\w$])(?:\$\$([^$`]{1,500})\$\$|\$([^\s$`](?:[^$`\n]{0,500}[^\s$`\\])?)\$)(?![\w$])/y;
const MDX_COMMENT = /\{\/\*.{0,5000}?\*\/\}/sy;

const CHECKBOX = lazyRegex(() => /^\[([xX]|[^\p{L}\p{N}\]\n]?)\ufe0f?\](?=\s|$)/u);
const ALERT = /^\[![A-Za-z]+\][+-]?(?=\s|$)/;
const HEADING_ID = /\s*\{:? ?#([^\s{}]+)[^{}]*\}$/;

export function inlineExtensions({ core, inline: { ruler } }: MarkdownIt): void {
  core.ruler.before('inline', 'markers', stripMarkers);
  // Inside a bare URL, as in `…/__init__.py`, underscores are not emphasis.
  ruler.before('emphasis', 'url_underscores', (state, silent) =>
    consume(state, silent ? null : matchHere(state, '_', URL_UNDERSCORES), ([run]) => {
      state.pending += run;
    }),
  );
  ruler.before('emphasis', 'bold_label', (state, silent) =>
    consume(state, silent ? null : matchHere(state, '*', BOLD_LABEL), ([, content]) => {
      state.push('strong_open', 'strong', 1);
      Object.assign(state.push('text', '', 0), { content, meta: state.pos + '**'.length });
      state.push('strong_close', 'strong', -1);
    }),
  );
  ruler.before('emphasis', 'math', (state, silent) => {
    const match = matchHere(state, '$', MATH);
    return consume(state, match && isMath(match) ? match : null, ([, display, inline]) => {
      if (!silent)
        Object.assign(state.push('code_inline', 'code', 0), {
          content: display ?? inline,
          markup: display ? '$$' : '$',
        });
    });
  });
  ruler.before('emphasis', 'mdx_comment', (state, silent) =>
    consume(state, (state.env as ParserState).isMdx ? matchHere(state, '{', MDX_COMMENT) : null, () => {
      if (!silent) state.push('comment', '', 0);
    }),
  );
}

function matchHere(state: StateInline, first: string, pattern: RegExp): RegExpExecArray | null {
  if (state.src[state.pos] !== first) return null;
  pattern.lastIndex = state.pos;
  const match = pattern.exec(state.src);
  return match && pattern.lastIndex <= state.posMax ? match : null;
}

function consume(state: StateInline, match: RegExpExecArray | null, push: (match: RegExpExecArray) => void): boolean {
  if (!match) return false;
  push(match);
  state.pos += match[0].length;
  return true;
}

/** "$5 or 10$" and "$$ to $$" are prices: they have words between the signs, and no math symbols. */
function isMath([, display, inline = '']: RegExpExecArray): boolean {
  const content = display ?? inline;
  return /[\\=^_{}]/.test(content) || !(/^[\d\s]/.test(content) && /\s[A-Za-z]{2}/.test(content));
}

/** Removes a task's box, an alert's `[!NOTE]` and a heading's `{#id}`, which are not prose. No position shifts. */
function stripMarkers({ tokens }: StateCore): void {
  tokens.forEach((token, index) => {
    if (token.type !== 'inline') return;
    const opener = tokens[index - 1]?.type;
    const container = opener === 'paragraph_open' && token.content[0] === '[' ? tokens[index - 2]?.type : undefined;
    // Most items that start with a bracket are links, and the regex is slow to compile.
    const box =
      container === 'list_item_open' && token.content.slice(0, 5).includes(']') ? CHECKBOX().exec(token.content) : null;
    const [marker] = box ?? (container === 'blockquote_open' ? ALERT.exec(token.content) : null) ?? [];
    const id = opener === 'heading_open' && token.content.endsWith('}') ? HEADING_ID.exec(token.content) : null;
    if (marker) token.content = ' '.repeat(marker.length) + token.content.slice(marker.length);
    if (box) token.meta = { checked: /x/i.test(box[0]) } satisfies ContentMeta;
    if (id)
      Object.assign(token, { content: token.content.slice(0, id.index), meta: { id: id[1] } satisfies ContentMeta });
  });
}
