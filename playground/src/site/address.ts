// A link that is copied out of a sentence often takes some of the sentence along.

/** Punctuation that no word follows, a space, or anything outside ASCII. No address of the site has them. */
const PROSE = /[.,;:!)\]}>'"*](?![\w-])|[^!-~]/;

function decoded(hash: string): string {
  try {
    return decodeURI(hash);
  } catch {
    return hash;
  }
}

export const withoutProse = (hash: string) => decoded(hash).split(PROSE, 1)[0] ?? "";
