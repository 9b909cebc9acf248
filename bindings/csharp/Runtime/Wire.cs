#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Gridrules
{
    /// <summary>Reads and writes the types that the generated part is built from.</summary>
    internal static partial class Wire
    {
        internal static bool ReadBool(JsonData json) => !json.IsNull && json.AsBool();

        // The engine's counts have no sign, so a limit can be set past what an int holds.
        internal static int ReadInt(JsonData json) => (int)Math.Min(json.AsLong(), int.MaxValue);
        internal static long ReadLong(JsonData json) => json.AsLong();
        internal static double ReadDouble(JsonData json) => json.AsDouble();
        internal static string ReadString(JsonData json) => json.AsString();
        internal static JsonData ReadJson(JsonData json) => json;
        internal static Cell ReadCell(JsonData json) => new Cell(ReadInt(json[0]), ReadInt(json[1]));
        internal static Board ReadBoard(JsonData json) => new Board(json);
        internal static Level ReadLevel(JsonData json) => new Level(json);
        internal static Save ReadSave(JsonData json) => new Save(json);

        internal static ulong ReadSeed(JsonData json) =>
            ulong.Parse(json.IsString ? json.AsString() : json.ToString(), CultureInfo.InvariantCulture);

        internal static JsonData WriteBool(bool value) => value;
        internal static JsonData WriteInt(int value) => value;
        internal static JsonData WriteLong(long value) => value;
        internal static JsonData WriteDouble(double value) => value;
        internal static JsonData WriteString(string value) => value;
        internal static JsonData WriteJson(JsonData value) => value;
        internal static JsonData WriteCell(Cell value) => JsonData.Array(value.Row, value.Col);
        internal static JsonData WriteSeed(ulong value) => value.ToString(CultureInfo.InvariantCulture);

        // A null is left out, and the engine then says which key is missing.
        internal static JsonData? WriteRows(Rows? value) => value?.Json;
        internal static JsonData? WriteLevel(Level? value) => value?.Json;
        internal static JsonData? WriteSave(Save? value) => value?.Json;

        internal static Func<JsonData, IReadOnlyList<T>> ListReader<T>(Func<JsonData, T> read) =>
            json => json.Items.Select(read).ToArray();

        internal static Func<JsonData, IReadOnlyDictionary<string, T>> MapReader<T>(Func<JsonData, T> read) =>
            json => json.Keys.ToDictionary(key => key, key => read(json[key]));

        internal static Func<IReadOnlyList<T>, JsonData> ListWriter<T>(Func<T, JsonData?> write) =>
            items => JsonData.Array(items.Select(write).ToArray());

        internal static Func<IReadOnlyDictionary<string, T>, JsonData> MapWriter<T>(Func<T, JsonData?> write) =>
            map => JsonData.Object(map.Select(pair => (pair.Key, write(pair.Value))).ToArray());
    }
}
