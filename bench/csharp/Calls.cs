// Times the per-frame rows of `wildfire bench calls` through C#, each against a plain tick.
using System;
using System.Diagnostics;
using System.Linq;
using Wildfire;

internal static class Calls
{
    private const int WarmUpTicks = 100;
    private const int FrameCount = 21;
    private const int RewindTicks = 8;
    private const int Depth = 32;

    /// <summary>Advances a fire by one tick, and returns the microseconds of its call.</summary>
    private delegate double Frame(int index);

    private static void Main()
    {
        using (var device = new Device())
        {
            foreach (int side in new[] { 256, 1024 })
            {
                PrintRow(device, side, "chunk-write", PrepareChunkWrite);
                PrintRow(device, side, "columns", PrepareColumnChanges);
                PrintRow(device, side, "checkpoint", PrepareCheckpoint);
                PrintRow(device, side, "rewind", PrepareRewind);
                PrintRow(device, side, "window-move", PrepareWindowMove);
            }
        }
    }

    private static Frame PrepareChunkWrite(FireSimulator fire, Checkpoint[] checkpoints)
    {
        var box = new GridBox(new GridPosition(), new GridSize(32, 32, 32));
        ushort bare = PackedCell.Pack(terrain: 1, heatLoss: 2);
        ushort[] cells = Enumerable.Repeat(bare, 32 * 32 * 32).ToArray();
        var materials = new uint[cells.Length];
        return index => MeasureWithTick(fire, () => fire.QueueBox(box, cells, materials));
    }

    private static Frame PrepareColumnChanges(FireSimulator fire, Checkpoint[] checkpoints)
    {
        FireChange[] changes = Enumerable.Range(fire.Index(0, 0, Depth / 3), fire.Width * fire.Height)
            .Select(cell => new FireChange { Cell = (uint)cell, Set = FireSet.Water, SetWater = 1 })
            .ToArray();
        return index => MeasureWithTick(fire, () => fire.Queue(changes));
    }

    private static Frame PrepareCheckpoint(FireSimulator fire, Checkpoint[] checkpoints) =>
        index => Measure(() => TickWithCheckpoint(fire, checkpoints, index));

    private static Frame PrepareRewind(FireSimulator fire, Checkpoint[] checkpoints)
    {
        for (int index = 0; index < RewindTicks; ++index)
            TickWithCheckpoint(fire, checkpoints, index);
        return index =>
        {
            TickWithCheckpoint(fire, checkpoints, index);
            return Measure(() =>
            {
                fire.RestoreCheckpoint(checkpoints[(index + 1) % RewindTicks]);
                for (int tick = 1; tick <= RewindTicks; ++tick)
                    TickWithCheckpoint(fire, checkpoints, index + tick);
            });
        };
    }

    private static Frame PrepareWindowMove(FireSimulator fire, Checkpoint[] checkpoints)
    {
        var size = new GridSize(16, fire.Height, Depth);
        FireBox slab = fire.ReadBoxes(new GridBox(new GridPosition(), size)).ToArray()[0];
        return index => MeasureWithTick(fire, () =>
        {
            bool isEastward = index % 2 == 0;
            var origin = new GridPosition(isEastward ? fire.Width - size.Width : 0, 0, 0);
            fire.QueueWindowMove(new GridPosition(isEastward ? size.Width : 0, 0, 0));
            fire.QueueBox(new GridBox(origin, size), slab.Cells, slab.Materials);
        });
    }

    private static void TickWithCheckpoint(FireSimulator fire, Checkpoint[] checkpoints, int index)
    {
        using (checkpoints[index % RewindTicks])
            checkpoints[index % RewindTicks] = fire.CreateCheckpoint();
        fire.Tick();
    }

    private static void PrintRow(Device device, int side, string name,
        Func<FireSimulator, Checkpoint[], Frame> prepare)
    {
        var checkpoints = new Checkpoint[RewindTicks];
        var times = new double[FrameCount];
        var floorTimes = new double[FrameCount];
        using (FireSimulator fire = CreateValley(device, side))
        using (FireSimulator reference = CreateValley(device, side))
        {
            Frame measureFrame = prepare(fire, checkpoints);
            while (reference.Info().TickCount < fire.Info().TickCount)
                reference.Tick();
            for (int index = 0; index < FrameCount; ++index)
                floorTimes[index] = Measure(() => reference.Tick());
            for (int index = 0; index < FrameCount; ++index)
                times[index] = measureFrame(index);
            double time = GetMedian(times);
            double floor = GetMedian(floorTimes);
            Console.WriteLine($"{name,-12} {side}x{side}x{Depth}: {time:F1} us, " +
                $"{time / floor:F2} ticks of {floor:F1} us; digest {fire.Digest():x16}");
        }
        foreach (Checkpoint checkpoint in checkpoints)
            checkpoint?.Dispose();
    }

    private static FireSimulator CreateValley(Device device, int side)
    {
        ScenarioSettings scenario = ScenarioSettings.Default();
        scenario.Width = side;
        scenario.Height = side;
        scenario.Depth = Depth;
        FireSettings settings = FireSettings.Default();
        settings.HasWorldOrigin = true;
        FireSimulator fire = FireSimulator.FromScenario(device, "valley", scenario, settings);
        for (int tick = 0; tick < WarmUpTicks; ++tick)
            fire.Tick();
        return fire;
    }

    private static double MeasureWithTick(FireSimulator fire, Action queue) => Measure(() =>
    {
        queue();
        fire.Tick();
    });

    private static double Measure(Action work)
    {
        long start = Stopwatch.GetTimestamp();
        work();
        return (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
    }

    private static double GetMedian(double[] times) =>
        times.OrderBy(time => time).ElementAt(times.Length / 2);
}
