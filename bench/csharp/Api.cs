// Times the rows of `wildfire bench api` through C#. An argument selects those that start with it.
using System;
using System.Diagnostics;
using System.Linq;
using Wildfire;

internal static partial class Api
{
    private const int WarmUpCount = 4;
    private const int SampleCount = 7;

    private static Device device;
    private static string prefix;
    private static string sizeName;

    /// <summary>A plain tick of the current scene, which also collects a submitted one.</summary>
    private static Action tick;

    /// <summary>Returns the current scene to its start, before each row.</summary>
    private static Action reset;

    private static void Main(string[] arguments)
    {
        prefix = arguments.FirstOrDefault() ?? "";
        using (device = new Device())
        {
            RunScenes(TimeFire, "fire", new GridSize(256, 256, 32), new GridSize(1024, 1024, 32));
            RunScenes(TimeConsequences, "entity creature ash colony", new GridSize(256, 256, 2),
                new GridSize(1024, 1024, 2));
            RunScenes(TimeStructures, "objects collapse structures", new GridSize(256, 256, 8),
                new GridSize(1024, 1024, 8));
            RunScenes(TimeSand, "sand bodies", new GridSize(1024, 1024, 1),
                new GridSize(4096, 4096, 1));
            RunScenes(TimeWater, "water", new GridSize(64, 1, 100), new GridSize(64, 4, 10000));
            RunScenes(TimeFlow, "flow", new GridSize(256, 256, 1), new GridSize(1024, 1024, 1));
            RunScenes(TimeForest, "forest", new GridSize(64, 48, 16), new GridSize(192, 144, 28));
            RunScenes(TimeWorld, "world", new GridSize(64, 48, 16), new GridSize(192, 144, 28));
            RunScenes(TimeTreeEntities, "world", new GridSize(64, 48, 16),
                new GridSize(192, 144, 28));
            RunScenes(TimeFlood, "flood", new GridSize(96, 52, 22), new GridSize(384, 208, 22));
        }
    }

    private static void RunScenes(Action<GridSize, Save> timeRows, string subjects,
        params GridSize[] sizes)
    {
        if (!subjects.Split(' ').Any(name => name.StartsWith(prefix) || prefix.StartsWith(name)))
            return;
        foreach (GridSize size in sizes)
        {
            sizeName = $"{size.Width}x{size.Height}x{size.Depth}";
            using (var save = new Save())
                timeRows(size, save);
        }
    }

    private static ScenarioSettings MakeScenario(GridSize size, bool hasDepth = true)
    {
        ScenarioSettings scenario = ScenarioSettings.Default();
        scenario.Width = size.Width;
        scenario.Height = size.Height;
        scenario.Depth = hasDepth ? size.Depth : scenario.Depth;
        return scenario;
    }

    private static void RunTicks(int count)
    {
        for (int index = 0; index < count; ++index)
            tick();
    }

    private static void TimeWithTick(string name, Action call, Action prepare = null) =>
        Time(name, call + tick, prepare);

    private static void Time(string name, Action call, Action prepare = null)
    {
        if (!name.StartsWith(prefix))
            return;
        reset();
        double floor = MeasureMedian(tick, null, null);
        double time = MeasureMedian(call, prepare, tick);
        Console.WriteLine($"{name,-30} {sizeName,-13} {time,11:F1} us, " +
            $"{time / floor,7:F2} ticks of {floor:F1} us");
    }

    private static void TimeSaves<TTick>(string subject, Solver<TTick> solver, Save start,
        Action<Save> restore) where TTick : struct
    {
        Time(subject + ".digest", () => solver.Digest());
        using (var save = new Save())
            Time(subject + ".snapshot", () => solver.SaveTo(save));
        Time(subject + ".createRecorder", () => solver.CreateRecorder().Dispose());
        if (restore != null)
            Time(subject + ".restoreSnapshot", () => restore(start));
    }

    private static void TimeSubscriptions<TTick>(string subject, Solver<TTick> solver,
        Func<Action<RestoreEvent>, IDisposable> subscribeToRestores) where TTick : struct
    {
        Time(subject + ".subscribe", () =>
        {
            solver.Subscribe(_ => { }).Dispose();
            subscribeToRestores(_ => { }).Dispose();
        });
    }

    private static void TimeCheckpoints(string subject, Func<Checkpoint> create,
        Action<Checkpoint> restore) => TimeCheckpoints(subject, new[] { create }, restore);

    /// <summary>For solvers that roll back together, with an element for each.</summary>
    private static void TimeCheckpoints(string subject, Func<Checkpoint>[] creates,
        params Action<Checkpoint>[] restores)
    {
        TimeRestore(subject + ".restoreCheckpoint", creates, restores);
        var checkpoints = new Checkpoint[creates.Length];
        TimeWithTick(subject + ".createCheckpoint", () => ReplaceCheckpoints(checkpoints, creates));
        Array.ForEach(checkpoints, checkpoint => checkpoint?.Dispose());
    }

    private static void TimeRestore(string name, Func<Checkpoint>[] creates,
        params Action<Checkpoint>[] restores)
    {
        var checkpoints = new Checkpoint[creates.Length];
        Time(name, () =>
        {
            for (int index = 0; index < restores.Length; ++index)
                restores[index](checkpoints[index]);
        }, (() => ReplaceCheckpoints(checkpoints, creates)) + tick);
        Array.ForEach(checkpoints, checkpoint => checkpoint?.Dispose());
    }

    private static void ReplaceCheckpoints(Checkpoint[] checkpoints, Func<Checkpoint>[] creates)
    {
        for (int index = 0; index < creates.Length; ++index)
        {
            checkpoints[index]?.Dispose();
            checkpoints[index] = creates[index]();
        }
    }

    private static double MeasureMedian(Action work, Action before, Action after)
    {
        var times = new double[WarmUpCount + SampleCount];
        for (int index = 0; index < times.Length; ++index)
        {
            before?.Invoke();
            long start = Stopwatch.GetTimestamp();
            work();
            times[index] = (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
            after?.Invoke();
        }
        return times.Skip(WarmUpCount).OrderBy(time => time).ElementAt(SampleCount / 2);
    }
}
