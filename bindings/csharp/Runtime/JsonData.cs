#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Gridrules
{
    /// <summary>A JSON value that never changes. Unity and Godot share no JSON library, so the package has its own.</summary>
    public sealed class JsonData
    {
        public static readonly JsonData Null = new JsonData("null");

        private static readonly JsonData True = new JsonData("true"), False = new JsonData("false");

        // Exactly one of these three is set. An object has `keys` beside its `items`.
        private readonly string? literal;
        private readonly string? text;
        private readonly IReadOnlyList<JsonData>? items;
        private readonly List<string>? keys;

        /// <summary>A number is kept as it was written, so that it stays exact.</summary>
        internal JsonData(string? literal = null, string? text = null, IReadOnlyList<JsonData>? items = null, List<string>? keys = null) =>
            (this.literal, this.text, this.items, this.keys) = (literal, text, items, keys);

        public bool IsNull => literal == "null";
        public bool IsString => text != null;

        /// <summary>The items of an array, or the values of an object. Anything else has none.</summary>
        public IReadOnlyList<JsonData> Items => items ?? System.Array.Empty<JsonData>();

        /// <summary>The keys of an object. Anything else has none.</summary>
        public IReadOnlyList<string> Keys => (IReadOnlyList<string>?)keys ?? System.Array.Empty<string>();

        public JsonData this[int index] => Items[index];

        /// <summary>The value of a key, or <see cref="Null"/> if there is no such key.</summary>
        public JsonData this[string key] => keys?.LastIndexOf(key) is int at and >= 0 ? Items[at] : Null;

        public static implicit operator JsonData(string? value) => value is null ? Null : new JsonData(text: value);
        public static implicit operator JsonData(bool value) => value ? True : False;
        public static implicit operator JsonData(long value) => new JsonData(value.ToString(CultureInfo.InvariantCulture));

        public static implicit operator JsonData(double value) =>
            double.IsFinite(value)
                ? new JsonData(value.ToString("R", CultureInfo.InvariantCulture))
                : throw new ArgumentException($"JSON cannot hold {value}");

        /// <exception cref="FormatException">The text is not JSON. The message says where.</exception>
        public static JsonData Parse(string text) => new JsonParser(text).Document();

        public static JsonData Array(params JsonData?[] items) =>
            new JsonData(items: items.Select(item => item ?? Null).ToArray());

        /// <summary>An object. A member whose value is C#'s null is left out; <see cref="Null"/> is kept.</summary>
        public static JsonData Object(params (string Key, JsonData? Value)[] members)
        {
            var given = members.Where(member => member.Value != null).ToArray();
            return new JsonData(items: given.Select(member => member.Value!).ToArray(), keys: given.Select(member => member.Key).ToList());
        }

        public string AsString() => text ?? throw Mismatch("a string");

        public bool AsBool() => literal == "true" || (literal == "false" ? false : throw Mismatch("true or false"));

        public long AsLong() =>
            long.TryParse(literal, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out var value) ? value : throw Mismatch("a long");

        public double AsDouble() =>
            double.TryParse(literal, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) ? value : throw Mismatch("a number");

        /// <summary>The value as JSON text, on one line.</summary>
        public override string ToString() => Write(new StringBuilder()).ToString();

        /// <summary>The members of two objects that have no key in common.</summary>
        internal JsonData With(JsonData other) =>
            new JsonData(items: Items.Concat(other.Items).ToArray(), keys: Keys.Concat(other.Keys).ToList());

        private static StringBuilder Quote(StringBuilder output, string text)
        {
            output.Append('"');
            foreach (var letter in text)
            {
                if (letter < ' ') output.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else output.Append(letter is '"' or '\\' ? "\\" : "").Append(letter);
            }
            return output.Append('"');
        }

        private StringBuilder Write(StringBuilder output)
        {
            if (items is null) return text is null ? output.Append(literal) : Quote(output, text);
            output.Append(keys is null ? '[' : '{');
            for (var at = 0; at < items.Count; at++)
            {
                if (at > 0) output.Append(',');
                if (keys != null) Quote(output, keys[at]).Append(':');
                items[at].Write(output);
            }
            return output.Append(keys is null ? ']' : '}');
        }

        private InvalidCastException Mismatch(string wanted) =>
            new InvalidCastException($"expected {wanted}, but the JSON is {literal ?? (IsString ? "a string" : "an array or object")}");
    }
}
