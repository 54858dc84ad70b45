// Does what VS Code does with the extension in the folder that its argument names. It reads
// {"schemas": [text], "output": [line]}, and prints each schema's tokens and the problems in those lines.
const fs = require("fs");
const path = require("path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const read = (name) => fs.readFileSync(path.join(process.argv[2], name), "utf8");
const { grammars, problemMatchers } = JSON.parse(read("package.json")).contributes;

// Returns [text, scopes] for each token. Together, the texts are the schema.
function tokenize(grammar, schema) {
  let stack = textmate.INITIAL;
  return schema.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return [...tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes]), ["\n", []]];
  });
}

function problems(line) {
  const { regexp, ...groups } = problemMatchers[0].pattern;
  const match = new RegExp(regexp).exec(line);
  return match ? [Object.fromEntries(Object.entries(groups).map(([name, group]) => [name, match[group]]))] : [];
}

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(read(grammars[0].path), grammars[0].path),
  });
  const grammar = await registry.loadGrammar(grammars[0].scopeName);
  const { schemas = [], output = [] } = JSON.parse(fs.readFileSync(0, "utf8"));
  const tokens = schemas.map((schema) => tokenize(grammar, schema));
  console.log(JSON.stringify({ tokens, problems: output.flatMap(problems) }));
}

main();
