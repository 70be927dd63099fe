// The scene and calls of bench/api/sand_calls.cpp, through C#.
using System;
using Wildfire;

internal static partial class Api
{
    private static void TimeRigidBodies(SandSimulator sand)
    {
        SandShape crate = SandShape.Box(sand.FindMaterial("wall"), 2, 2);
        var motions = new SandBodyMotion[20];
        reset += () =>
        {
            for (int index = 0; index < motions.Length; ++index)
            {
                motions[index] = new SandBodyMotion
                {
                    Id = sand.AddBody(crate), Position = new SandVector(3 * (index + 1), 3),
                    Mass = 1, Inertia = 1,
                };
            }
        };
        TimeWithTick("bodies.update", () =>
        {
            for (int index = 0; index < motions.Length; ++index)
                motions[index].Angle += 0.1f;
            sand.UpdateBodies(motions);
        });
        Time("bodies.addAndRemove", () => sand.RemoveBody(sand.AddBody(crate)));
        Time("bodies.configure", () => sand.ConfigureBodies(sand.GetBodySettings()));
    }

    private static void TimeSand(GridSize size, Save start)
    {
        var cells = new byte[size.Width * size.Height];
        using (var map = SandSimulator.FromScenario(device, "volcano", MakeScenario(size, false)))
            map.ReadCells(cells);
        SandSettings settings = SandSettings.Default();
        settings.Width = size.Width;
        settings.Height = size.Height;
        using (var sand = new SandSimulator(device, settings, new SandPoint(), cells))
        {
            tick = () => _ = sand.Info().TicksInFlight > 0 ? sand.Wait() : sand.Tick();
            RunTicks(400);
            sand.SaveTo(start);
            reset = () => sand.RestoreSave(start);
            SandRect[] rects = { new SandRect { Width = 32, Height = 32 } };
            var ids = new byte[1024];
            var words = new ulong[1024];
            var temperatures = new float[1024];
            var velocities = new SandVelocity[1024];
            int originY = 0;
            TimeWithTick("sand.queue", () => sand.Queue(SandStroke.Dab(2, 20, 20, 8)));
            TimeWithTick("sand.queueFiltered",
                () => sand.Queue(SandStroke.Dab(2, 20, 20, 8), SandIdSet.Of(1)));
            TimeWithTick("sand.queueRect", () => sand.QueueRect(rects[0], ids));
            TimeWithTick("sand.queueWords", () => sand.QueueWords(rects[0], words));
            TimeWithTick("sand.queueEffect", () => sand.QueueEffect(
                new SandEffect { FromX = 20, FromY = 20, ToX = 20, ToY = 20, Radius = 8 }));
            TimeWithTick("sand.queueWindowMove",
                () => sand.QueueWindowMove(new SandPoint { Y = originY = 32 - originY }));
            TimeWithTick("sand.queueMaterials", () => sand.QueueMaterials("base = 'standard-2'"));
            Time("sand.cells", () => sand.ReadCells(ids, rects[0]));
            Time("sand.words", () => sand.ReadWords(words, rects[0]));
            Time("sand.temperatures", () => sand.ReadTemperatures(temperatures, rects[0]));
            Time("sand.velocities", () => sand.ReadVelocities(velocities, rects[0]));
            Time("sand.readRects", () => sand.ReadRects(rects));
            Time("sand.readTiles", () => sand.ReadTiles(sand.Tick().ChangedTiles));
            Time("sand.counts", () => sand.Counts());
            Time("sand.computeTileDigests", () => sand.ComputeTileDigests());
            Time("sand.submit", () => sand.Submit());
            Time("sand.poll", () => sand.Poll(), () => sand.Submit());
            Time("sand.memory", () => sand.GetMemory());
            Time("sand.load", () => SandSimulator.Load(device, start).Dispose());
            TimeSubscriptions("sand", sand, sand.SubscribeToRestores);
            Time("sand.getProperties", () =>
            {
                sand.Info();
                sand.GetWorldOrigin();
                sand.Material(sand.FindMaterial("sand"));
                sand.GetTickStrokes();
                sand.GetTickFilters();
            });
            TimeSaves("sand", sand, start, sand.RestoreSave);
            TimeCheckpoints("sand", sand.CreateCheckpoint, sand.RestoreCheckpoint);
            TimeRestore("sand.restoreWithChanges", new Func<Checkpoint>[] { sand.CreateCheckpoint },
                checkpoint => sand.RestoreCheckpointWithChanges(checkpoint));
            TimeRigidBodies(sand);
        }
    }
}
