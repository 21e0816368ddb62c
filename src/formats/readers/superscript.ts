/** Raised digits as the characters that show them, which no rule takes for a part of a figure. */
export function superscript(text: string): string {
  return text.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));
}
