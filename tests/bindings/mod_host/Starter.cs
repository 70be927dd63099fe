// A mod that loads each *.native file in its directory, burns a scenario, and disposes of nothing.
using System;
using System.IO;
using System.Linq;
using Wildfire;

public sealed class Starter : IModStarter
{
    public void StartMod(string modPath)
    {
        foreach (string path in Directory.GetFiles(modPath, "*.native").OrderBy(path => path))
        {
            Native.Load(path);
            Native.Load(path);
        }
        var device = new Device(new DeviceSettings
        {
            Backend = Backend.Cpu,
            ThreadCount = 2,
            TaskScheduler = NativeTask.QueueOnThreadPool,
        });
        FireSimulator fire = FireSimulator.FromScenario(device, "sparse-forest");
        for (int tick = 0; tick < 60; ++tick)
            fire.Tick();
        Console.WriteLine(fire.Digest().ToString("x16"));
    }
}
