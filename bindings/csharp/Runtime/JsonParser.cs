#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Gridrules
{
    /// <summary>Reads one text of strict JSON.</summary>
    internal sealed class JsonParser
    {
        /// <summary>More than the engine takes, and far less than would overflow the stack.</summary>
        private const int MaxDepth = 128;

        private readonly string text;
        private int at;

        public JsonParser(string text) => this.text = text ?? throw new ArgumentNullException(nameof(text));

        private char Next => at < text.Length ? text[at] : '\0';

        public JsonData Document()
        {
            Take('\uFEFF');
            var value = Value(0);
            return at == text.Length ? value : throw Expected("the end");
        }

        private JsonData Value(int depth)
        {
            if (depth > MaxDepth) throw Expected("less nesting");
            SkipSpace();
            var value = Next switch
            {
                '{' => Members('}', new List<string>(), depth),
                '[' => Members(']', null, depth),
                '"' => Quoted(),
                't' => Word("true", true),
                'f' => Word("false", false),
                'n' => Word("null", JsonData.Null),
                _ => Number(),
            };
            SkipSpace();
            return value;
        }

        private JsonData Members(char end, List<string>? keys, int depth)
        {
            var items = new List<JsonData>();
            at++;
            SkipSpace();
            while (!Take(end))
            {
                if (items.Count > 0 && !Take(',')) throw Expected($"a comma or {end}");
                if (keys != null)
                {
                    SkipSpace();
                    keys.Add(Quoted());
                    SkipSpace();
                    if (!Take(':')) throw Expected("a colon");
                }
                items.Add(Value(depth + 1));
            }
            return new JsonData(items: items, keys: keys);
        }

        private string Quoted()
        {
            if (!Take('"')) throw Expected("a key in quotes");
            var start = at;
            StringBuilder? unescaped = null;
            while (Next != '"')
            {
                if (Next < ' ') throw Expected("a closing quote");
                if (text[at++] != '\\') continue;
                (unescaped ??= new StringBuilder()).Append(text, start, at - 1 - start).Append(Escape());
                start = at;
            }
            var rest = text.Substring(start, at++ - start);
            return unescaped?.Append(rest).ToString() ?? rest;
        }

        private char Escape()
        {
            if ("\"\\/bfnrt".IndexOf(Next) is int simple and >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            // Not TryParse, which takes trailing NULs.
            if (!Take('u') || at + 4 > text.Length || !text.Substring(at, 4).All(Uri.IsHexDigit))
            {
                throw Expected("an escape such as \\n or \\u00e9");
            }
            at += 4;
            return (char)Convert.ToUInt16(text.Substring(at - 4, 4), 16);
        }

        private JsonData Number()
        {
            var start = at;
            Take('-');
            if (!Take('0')) Digits();
            if (Take('.')) Digits();
            if (Take('e') || Take('E'))
            {
                if (!Take('+')) Take('-');
                Digits();
            }
            return new JsonData(text.Substring(start, at - start));
        }

        private void Digits()
        {
            if (Next is < '0' or > '9') throw Expected("a value");
            while (Next is >= '0' and <= '9') at++;
        }

        private JsonData Word(string word, JsonData value)
        {
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) throw Expected("a value");
            at += word.Length;
            return value;
        }

        private bool Take(char letter)
        {
            if (Next != letter) return false;
            at++;
            return true;
        }

        private void SkipSpace()
        {
            while (Next is ' ' or '\t' or '\r' or '\n') at++;
        }

        private FormatException Expected(string what)
        {
            var lines = text.Substring(0, at).Split('\n');
            var place = $"line {lines.Length}, column {lines[lines.Length - 1].Length + 1}";
            return new FormatException($"this is not valid JSON: expected {what} at {place}");
        }
    }
}
