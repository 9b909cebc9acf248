#nullable enable

namespace Gridrules
{
    /// <summary>A whole game. It stays JSON, so that nothing is lost of what a later engine puts in it.</summary>
    public sealed class Save
    {
        public Save(JsonData json) => Json = json;

        public JsonData Json { get; }

        /// <summary>Reads what <see cref="ToString"/> wrote.</summary>
        /// <exception cref="System.FormatException">It is not JSON.</exception>
        public static Save Parse(string text) => new Save(JsonData.Parse(text));

        /// <summary>The text to store, or to send to a server.</summary>
        public override string ToString() => Json.ToString();
    }
}
