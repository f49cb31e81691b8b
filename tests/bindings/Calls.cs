// Plays calls.txt through the C# wrapper, in a culture that writes 0,5.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Tightrope;

static class Calls
{
    static readonly string[] Codes = { "", "bad-value", "damaged-save", "later-format", "fault" };
    static readonly string Graph = File.ReadAllText("tests/bindings/graph.json");
    static Dictionary<string, string> fields;
    static Adaptive adaptive;
    static Walker walker;

    static string Field(string name) => fields.ContainsKey(name) ? fields[name] : null;
    static string Unquote(string text) => text?.Substring(1, text.Length - 2).Replace("\\\"", "\"");
    static double? Number(string name) => Field(name) == null ? (double?)null : double.Parse(Field(name), CultureInfo.InvariantCulture);
    static bool? Flag(string name) => Field(name) == null ? (bool?)null : Field(name) == "true";
    static string[] List(string name) => Field(name)?.Trim('[', ']').Split(',');
    static LevelName Level(string text) => text == null ? default(LevelName) : text[0] == '"' ? (LevelName)Unquote(text) : int.Parse(text);

    static Options Options() => new Options
    {
        Levels = (int?)Number("levels"), Pool = List("pool")?.Select(it => (Guess)Unquote(it)), Target = Number("target"),
        Profile = Field("profile") == null ? null : File.ReadAllText(Field("profile").Substring(1)),
        Director = Unquote(Field("director")), UntilWon = Field("repeat") != null, MaxStep = (int?)Number("max_step"),
        Start = Level(Field("start")), Min = Level(Field("min")), Max = Level(Field("max")),
    };

    static string Call(string verb, string rest)
    {
        switch (verb)
        {
            case "new": adaptive = new Adaptive(Options()); break;
            case "load": using (var old = adaptive) adaptive = Adaptive.Load(old.Save()); break;
            case "damaged": adaptive = Adaptive.Load("{"); break;
            case "resume": adaptive = Adaptive.Resume(adaptive.Save(), Options()); break;
            case "report": adaptive.Report(Flag("won").Value, Number("margin"), List("challenges")?.Select(bool.Parse), Level(Field("level"))); break;
            case "again": adaptive.DecideAgain(Number("target"), Level(Field("min")), Level(Field("max"))); break;
            case "force": adaptive.Force(Level(rest)); break;
            case "choose": adaptive.Choose(Level(rest)); break;
            case "freeze": adaptive.Freeze(rest == "true"); break;
            case "chance": return adaptive.Chance(Level(rest)).ToString("F9", CultureInfo.InvariantCulture);
            case "walk": walker = new Walker(Graph, Unquote(Field("director")), (int)Number("segments"), (int)(Number("seed") ?? 1)); break;
            case "rewalk": walker = Walker.Load(Graph, walker.Save()); break;
            case "walked": walker.Report(Flag("won").Value, Number("progress"), Flag("liked")); break;
        }
        GC.Collect();
        if (verb.Contains("walk")) return string.Join("/", walker.Rows) + " " + walker.Save();
        return string.Join(" ", adaptive.Level, adaptive.Id ?? "-", adaptive.IsDone ? 1 : 0, adaptive.Reason, adaptive.Save());
    }

    static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        foreach (var words in File.ReadAllLines("tests/bindings/calls.txt").Select(line => line.Split(' ')))
        {
            fields = words.Where(it => it.Contains("=")).Select(it => it.Split('=')).ToDictionary(it => it[0], it => it[1]);
            try { output.WriteLine(Call(words[0], words.Last())); }
            catch (TightropeException refusal) { output.WriteLine(Codes[(int)refusal.Code]); }
        }
    }
}
