// Times the `front` workload through C# and through C++, in turns. docs/performance.md has more.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using Wildfire;

internal sealed class Front : IFireSimListener
{
    private const string Reference = "wildfire_reference";
    private const int WarmUpTicks = 30;
    private const int TimedTicks = 120;

    // Two devices take turns on the GPU, and the first tick after a switch pays for it.
    private const int TicksInTurn = 10;

    private int sum;

    public void OnFireSimDeltas(ReadOnlySpan<CellDelta> deltas)
    {
        int part = 0;
        for (int at = 0; at < deltas.Length; ++at)
            part += deltas[at].CellIndex;
        sum += part;
    }

    [DllImport(Reference)]
    private static extern IntPtr referenceStart(int width, int height, int depth, ushort[] cells);

    [DllImport(Reference)]
    private static extern double referenceTick(IntPtr fire);

    [DllImport(Reference)]
    private static extern ulong referenceFinish(IntPtr fire);

    private static double Median(IEnumerable<double> times) =>
        times.Skip(WarmUpTicks).OrderBy(time => time).ElementAt(TimedTicks / 2);

    private static int Main()
    {
        FireSettings settings = FireSettings.Default();
        settings.Size = new GridSize(256, 256, 32);
        settings.Seed = 7;
        var cells = new ushort[256 * 256 * 32];
        IntPtr reference = referenceStart(256, 256, 32, cells);

        var inCpp = new List<double>();
        var inCSharp = new List<double>();
        var reader = new Front();
        using (var device = new Device())
        using (var fire = new FireSimulator(device, settings, cells))
        using (fire.Subscribe(reader))
        {
            while (inCSharp.Count < WarmUpTicks + TimedTicks)
            {
                for (int tick = 0; tick < TicksInTurn; ++tick)
                    inCpp.Add(referenceTick(reference));
                for (int tick = 0; tick < TicksInTurn; ++tick)
                    inCSharp.Add(reader.Time(fire));
            }
            double csharpMedian = Median(inCSharp);
            double cppMedian = Median(inCpp);
            Console.WriteLine($"front on {device.Name}: {csharpMedian:F1} us through C#, " +
                $"{cppMedian:F1} us through C++, {csharpMedian / cppMedian:F3} times; " +
                $"digest {fire.Digest():x16}");
            if (fire.Digest() == referenceFinish(reference))
                return 0;
        }
        Console.Error.WriteLine("the two fires differ, so their times cannot be compared");
        return 1;
    }

    private double Time(FireSimulator fire)
    {
        long start = Stopwatch.GetTimestamp();
        fire.Tick();
        OnFireSimDeltas(fire.LastTick.Transport);
        return (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
    }
}
