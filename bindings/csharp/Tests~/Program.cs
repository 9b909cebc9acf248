using System.Reflection;
using System.Text;
using Gridrules;

// With `relay`, answers a request a line, for the golden transcripts. Otherwise runs every method of `Tests`.
if (args is ["relay"])
{
    Console.InputEncoding = Console.OutputEncoding = new UTF8Encoding(false);
    using var native = new Native();
    while (Console.ReadLine() is { } line)
    {
        // Through the package's own JSON both ways, which must keep every byte.
        Console.WriteLine(JsonData.Parse(native.Exchange(JsonData.Parse(line).ToString())));
    }
    return;
}

foreach (var test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    using var engine = new Engine();
    test.Invoke(null, [engine]);
    Console.WriteLine($"ok {test.Name}");
}
