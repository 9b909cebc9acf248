#nullable enable

namespace Gridrules
{
    /// <summary>A level, or a game's name for its default level. The engine checks it when it is used.</summary>
    public sealed class Level
    {
        public Level(JsonData json) => Json = json;

        public JsonData Json { get; }

        public static implicit operator Level(string game) => new Level(game);

        /// <summary>Reads the text of a level file.</summary>
        /// <exception cref="System.FormatException">It is not JSON.</exception>
        public static Level Parse(string text) => new Level(JsonData.Parse(text));

        public override string ToString() => Json.ToString();
    }
}
