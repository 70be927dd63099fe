// The scene and calls of bench/api/structure_calls.cpp, through C#.
using System;
using System.Linq;
using Wildfire;

internal static partial class Api
{
    private static FireSimulator CreateGrassland(GridSize size)
    {
        ushort grass = PackedCell.Pack(fuel: 7, flammability: 2, terrain: 1, heatLoss: 2);
        ushort ground = PackedCell.Pack(terrain: 1);
        int columnCount = size.Width * size.Height;
        ushort[] land = Enumerable.Range(0, columnCount * size.Depth)
            .Select(cell => cell / columnCount - size.Depth / 4)
            .Select(height => height < 0 ? ground : height == 0 ? grass : (ushort)0).ToArray();
        FireSettings settings = FireSettings.Default();
        settings.Size = size;
        var fire = new FireSimulator(device, settings, land, rules: FireRules.Preset("natural"));
        foreach (int column in Enumerable.Range(0, 256 * 256))
        {
            const int radius = 256 / 7;
            int x = column % 256 - 128;
            int y = column / 256 - 128;
            int cell = fire.Index(x + 128, y + 128, size.Depth / 4);
            if (Math.Abs(x * x + y * y - radius * radius) <= radius)
                fire.Queue(new FireChange { Cell = (uint)cell, AddHeat = 15 });
        }
        return fire;
    }

    private static void TimeStructures(GridSize size, Save start)
    {
        using (FireSimulator fire = CreateGrassland(size))
        using (var collapse = new Collapse(fire))
        using (var objects = new FlammableObjects(fire))
        {
            var moves = new ObjectMove[size.Width * size.Height / 100];
            for (int index = 0; index < moves.Length; ++index)
            {
                ObjectDefinition crate = ObjectDefinition.Default();
                crate.Pose.X = 100 * index % size.Width + 0.5;
                crate.Pose.Y = 100 * index / size.Width + 0.5;
                crate.Pose.Z = size.Depth / 4 + 1.5;
                moves[index] = new ObjectMove { Id = objects.Add(crate), Pose = crate.Pose };
            }
            tick = (Action)(() => fire.Tick()) + (() => collapse.Tick()) + (() => objects.Tick());
            RunTicks(30);
            ((Action<Save>)fire.SaveTo + collapse.SaveTo + objects.SaveTo)(start);
            var restore = (Action<Save>)fire.RestoreSave + collapse.RestoreSave;
            restore += objects.RestoreSave;
            reset = () => restore(start);
            TimeObjectCalls(objects, moves);
            using (var save = new Save())
            {
                Time("objects.snapshot", () => objects.SaveTo(save));
                Time("collapse.snapshot", () => collapse.SaveTo(save));
            }
            TimeCheckpoints("structures",
                new Func<Checkpoint>[]
                {
                    fire.CreateCheckpoint, collapse.CreateCheckpoint, objects.CreateCheckpoint,
                },
                fire.RestoreCheckpoint, collapse.RestoreCheckpoint, objects.RestoreCheckpoint);
            Time("structures.restoreSnapshot", reset);
        }
    }

    private static void TimeObjectCalls(FlammableObjects objects, ObjectMove[] moves)
    {
        ObjectId crate = moves[0].Id;
        Time("objects.addAndRemove", () => objects.Remove(objects.Add(ObjectDefinition.Default())));
        TimeWithTick("objects.setPoses", () => objects.SetPoses(moves));
        TimeWithTick("objects.setBurning", () => objects.SetBurning(crate, true));
        Time("objects.getState",
            (Action)(() => objects.Contains(crate)) + (() => objects.GetState(crate)));
        Time("objects.list", () => objects.ListObjects());
        Time("objects.digest", () => objects.Digest());
    }
}
