using System.Diagnostics;
using System.Text.Json;
using Gridrules;

internal static partial class Tests
{
    /// <summary>On mutated texts. FUZZ_SECONDS makes the run longer.</summary>
    public static void TheParserAgreesWithDotNets(Engine engine)
    {
        const string Letters = "{}[]\",:\\/ubnrtfe0123456789E+-. \t\r\n\0\u001f\u00a0é１";
        using var game = engine.NewGame("2048");
        string[] seeds = [game.Save().ToString(), """[-0.5e+3, "\u00e9\n\"", true, false, null, {"a": {}}, []]""", "10"];
        var seconds = int.Parse(Environment.GetEnvironmentVariable("FUZZ_SECONDS") ?? "0");
        var (luck, clock, tried) = (new Random(1), Stopwatch.StartNew(), 0L);
        for (; tried < 5000 || clock.Elapsed.TotalSeconds < seconds; tried++)
        {
            var text = seeds[luck.Next(seeds.Length)];
            for (var changes = luck.Next(1, 4); changes > 0; changes--)
            {
                var at = luck.Next(text.Length + 1);
                var put = luck.Next(3) == 0 ? "" : Letters[luck.Next(Letters.Length)].ToString();
                text = text[..at] + put + text[Math.Min(text.Length, at + luck.Next(3))..];
            }
            var written = OrNull<FormatException>(() => JsonData.Parse(text).ToString());
            var isJson = OrNull<JsonException>(() => JsonDocument.Parse(text).RootElement.GetRawText()) is not null;
            Equal((text, isJson), (text, written is not null));
            if (written is not null) Equal(written, JsonData.Parse(written).ToString());
        }
        Console.WriteLine($"{tried} texts");
    }

    public static void AnEscapeNeedsFourHexDigits(Engine _)
    {
        Equal("é", JsonData.Parse("\"\\u00E9\"").AsString());
        Equal(null, OrNull<FormatException>(() => JsonData.Parse("\"\\u00e\0\"").AsString()));
    }

    private static string? OrNull<TRefusal>(Func<string> read) where TRefusal : Exception
    {
        try
        {
            return read();
        }
        catch (TRefusal)
        {
            return null;
        }
    }
}
