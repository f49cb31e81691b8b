// Adaptive difficulty for Unity, Godot .NET and any other C#. Licensed under MIT or Apache-2.0.
// It needs the native library tightrope_adapt_c beside it. README.md says where each engine looks.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Tightrope
{
    public enum ErrorCode { BadValue = 1, DamagedSave = 2, LaterFormat = 3, Fault = 4 }

    /// <summary>A call was refused, and changed nothing. The message says the cure.</summary>
    public sealed class TightropeException : Exception
    {
        public ErrorCode Code { get; }
        internal TightropeException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    /// <summary>A level, by its number from 0 or by its id.</summary>
    public struct LevelName
    {
        internal object Value;
        public static implicit operator LevelName(int number) => new LevelName { Value = number };
        public static implicit operator LevelName(string id) => new LevelName { Value = id };
    }

    /// <summary>A level of a pool. Give every one a difficulty from 0 to 1, or list ids from easiest to hardest.</summary>
    public struct Guess
    {
        public string Id;
        public double? Difficulty;
        public Guess(string id, double? difficulty = null) { Id = id; Difficulty = difficulty; }
        public static implicit operator Guess(string id) => new Guess(id);
    }

    /// <summary>Give Levels, a Pool or a Profile. The rest may be left out.</summary>
    public sealed class Options
    {
        public int? Levels;
        public IEnumerable<Guess> Pool;
        /// <summary>The text of what `tightrope calibrate` wrote.</summary>
        public string Profile;
        /// <summary>"flow" by default.</summary>
        public string Director;
        /// <summary>The share of rounds to win, from 0.05 to 0.95. 0.7 by default.</summary>
        public double? Target;
        /// <summary>Whether a level that has been won is never served again.</summary>
        public bool UntilWon;
        /// <summary>A new player's first level, and the easiest and the hardest that may be served.</summary>
        public LevelName Start, Min, Max;
        /// <summary>The most levels by which a round may differ from the one before.</summary>
        public int? MaxStep;
        /// <summary>The director's own settings, as a JSON object.</summary>
        public string Settings;

        internal byte[] ToJson() => Json.Bytes(
            "levels", Levels, "pool", Pool?.Select(it => Json.Object("id", it.Id, "difficulty", it.Difficulty)),
            "profile", Json.Raw(Profile), "director", Director, "target", Target, "repeat", UntilWon ? "until-won" : null,
            "start", Start.Value, "min", Min.Value, "max", Max.Value, "max_step", MaxStep, "settings", Json.Raw(Settings));
    }

    /// <summary>Picks one player's next level from how their rounds went. Use it on one thread at a time.</summary>
    public sealed class Adaptive : IDisposable
    {
        IntPtr handle;

        public Adaptive(int levels) : this(new Options { Levels = levels }) { }
        public Adaptive(Options options) : this(Native.tightrope_new(options.ToJson())) { }
        Adaptive(IntPtr made) { handle = Native.Check(made); }
        ~Adaptive() { Native.tightrope_free(handle); }

        /// <summary>Carries on exactly where a save left off.</summary>
        public static Adaptive Load(string save) => new Adaptive(Native.tightrope_load(Native.Bytes(save)));

        /// <summary>Carries on from a save under today's options, whose levels, target and limits may have changed.</summary>
        public static Adaptive Resume(string save, Options options) =>
            new Adaptive(Native.tightrope_resume(Native.Bytes(save), options.ToJson()));

        /// <summary>The level to play next, from 0.</summary>
        public int Level => Call(Native.tightrope_level);
        /// <summary>Its id, or null if the levels have none.</summary>
        public string Id => Text(Native.tightrope_id);
        /// <summary>Whether every level within the bounds has been won, with UntilWon.</summary>
        public bool IsDone => Call(Native.tightrope_is_done) != 0;
        /// <summary>Why that level, in plain words.</summary>
        public string Reason => Text(Native.tightrope_reason);
        /// <summary>The same with the figures behind it, as JSON.</summary>
        public string Decision => Text(Native.tightrope_decision);

        /// <summary>Learns how the round went, and picks the next level.</summary>
        /// <param name="margin">From -1 (lost at once) to 1 (won with ease).</param>
        /// <param name="challenges">Whether each test within the round was passed.</param>
        /// <param name="level">The level that was really played, where that is not the one served.</param>
        public void Report(bool won, double? margin = null, IEnumerable<bool> challenges = null, LevelName level = default(LevelName),
            IDictionary<string, double> measures = null, IDictionary<string, double> readings = null) =>
            Call(it => Native.tightrope_report_json(it, Json.Bytes("won", won, "margin", margin, "challenges", challenges,
                "level", level.Value, "measures", measures, "readings", readings)));

        /// <summary>Decides the coming round again, on terms for that round only, as for a rest or a boss.</summary>
        public void DecideAgain(double? target = null, LevelName min = default(LevelName), LevelName max = default(LevelName)) =>
            Call(it => Native.tightrope_decide_again(it, Json.Bytes("target", target, "min", min.Value, "max", max.Value)));

        /// <summary>Serves this level in the coming round, as when the player picks it.</summary>
        public void Force(LevelName level) => Call(it => Native.tightrope_force(it, Number(level)));
        /// <summary>Passes on the player's standing pick, to the director "chosen".</summary>
        public void Choose(LevelName level) => Call(it => Native.tightrope_choose(it, Number(level)));
        /// <summary>While it is frozen, reports teach it nothing. A won level is still not repeated.</summary>
        public void Freeze(bool isFrozen = true) => Call(it => Native.tightrope_freeze(it, isFrozen ? 1 : 0));
        /// <summary>The player's chance of winning a level now.</summary>
        public double Chance(LevelName level) => Call(it => Native.tightrope_chance(it, Number(level)));
        /// <summary>The options and all that has been learnt, as one line of JSON.</summary>
        public string Save() => Text(Native.tightrope_save);

        public void Dispose()
        {
            Native.tightrope_free(System.Threading.Interlocked.Exchange(ref handle, IntPtr.Zero));
            GC.SuppressFinalize(this);
        }

        int Number(LevelName level) => level.Value as int? ?? Call(it => Native.tightrope_find(it, Native.Bytes((string)level.Value)));
        string Text(Func<IntPtr, IntPtr> call) => Call(it => Native.Text(call(it)));
        T Call<T>(Func<IntPtr, T> call) => Native.Check(call(handle), this);
    }

    /// <summary>Builds one player's levels from a graph that `tightrope forge` wrote.</summary>
    public sealed class Walker : IDisposable
    {
        IntPtr handle;

        /// <param name="graph">The text of the graph's file.</param>
        /// <param name="director">"mdp-adaptive", "mdp", "greedy" or "random".</param>
        public Walker(string graph, string director = "mdp-adaptive", int segments = 5, int seed = 1)
            : this(Native.tightrope_walker_new(Native.Bytes(graph), Json.Bytes("director", director, "segments", segments, "seed", seed))) { }
        Walker(IntPtr made) { handle = Native.Check(made); }
        ~Walker() { Native.tightrope_walker_free(handle); }

        public static Walker Load(string graph, string save) => new Walker(Native.tightrope_walker_load(Native.Bytes(graph), Native.Bytes(save)));

        /// <summary>The next level's tiles, top row first.</summary>
        public string[] Rows => Native.Check(Native.Text(Native.tightrope_walker_rows(handle)), this).Split('\n');

        /// <param name="progress">After a loss, the share of the level that was crossed.</param>
        /// <param name="liked">The player's thumbs up or down.</param>
        public void Report(bool won, double? progress = null, bool? liked = null) =>
            Native.Check(Native.tightrope_walker_report(handle, Json.Bytes("won", won, "progress", progress, "liked", liked)), this);

        public string Save() => Native.Check(Native.Text(Native.tightrope_walker_save(handle)), this);

        public void Dispose()
        {
            Native.tightrope_walker_free(System.Threading.Interlocked.Exchange(ref handle, IntPtr.Zero));
            GC.SuppressFinalize(this);
        }
    }

    // Unity and Godot share no JSON library.
    static class Json
    {
        internal sealed class Written { internal string Text; }

        internal static Written Raw(string text) => text == null ? null : new Written { Text = text.TrimStart('\uFEFF') };
        internal static byte[] Bytes(params object[] fields) => Native.Bytes(Object(fields).Text);

        // Names and values take turns, and a null value is left out.
        internal static Written Object(params object[] fields) => Raw("{" + string.Join(",",
            Enumerable.Range(0, fields.Length / 2).Where(at => fields[2 * at + 1] != null)
                .Select(at => Write(fields[2 * at]) + ":" + Write(fields[2 * at + 1]))) + "}");

        static string Write(object value)
        {
            if (value is Written) return ((Written)value).Text;
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is string) return "\"" + string.Concat(((string)value).Select(it =>
                it < ' ' || it == '"' || it == '\\' ? "\\u" + ((int)it).ToString("x4") : it.ToString())) + "\"";
            if (value is IDictionary<string, double>)
                return Object(((IDictionary<string, double>)value).SelectMany(it => new object[] { it.Key, it.Value }).ToArray()).Text;
            if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Write)) + "]";
            var number = Convert.ToDouble(value);
            // A player's own culture may write 0,5. NaN goes as text, which is refused.
            var digits = number.ToString("G17", CultureInfo.InvariantCulture);
            return double.IsNaN(number) || double.IsInfinity(number) ? Write(digits) : digits;
        }
    }

    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "tightrope_adapt_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        internal static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static string Text(IntPtr pointer)
        {
            if (pointer == IntPtr.Zero) return null;
            var length = 0;
            while (Marshal.ReadByte(pointer, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(pointer, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        // The owner must not be finalised while its handle is in use.
        internal static T Check<T>(T value, object owner = null)
        {
            GC.KeepAlive(owner);
            var status = tightrope_status();
            if (status != 0) throw new TightropeException((ErrorCode)status, Text(tightrope_error()));
            return value;
        }

        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_status();
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_error();
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_new(byte[] options);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_load(byte[] save);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_resume(byte[] save, byte[] options);
        [DllImport(Library, CallingConvention = C)] internal static extern void tightrope_free(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_level(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_id(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_find(IntPtr it, byte[] id);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_is_done(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_reason(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_decision(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern double tightrope_chance(IntPtr it, int level);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_save(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_report_json(IntPtr it, byte[] report);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_decide_again(IntPtr it, byte[] terms);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_force(IntPtr it, int level);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_choose(IntPtr it, int level);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_freeze(IntPtr it, int isFrozen);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_walker_new(byte[] graph, byte[] options);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_walker_load(byte[] graph, byte[] save);
        [DllImport(Library, CallingConvention = C)] internal static extern void tightrope_walker_free(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_walker_rows(IntPtr it);
        [DllImport(Library, CallingConvention = C)] internal static extern int tightrope_walker_report(IntPtr it, byte[] report);
        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr tightrope_walker_save(IntPtr it);
    }
}
