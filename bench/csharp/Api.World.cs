// The scene and calls of bench/api/world_calls.cpp, through C#.
using System;
using System.IO;
using Wildfire;

internal static partial class Api
{
    /// <summary>A scenario cannot drop its forest here, so this is another world.</summary>
    private const string WorldScene = @"
        [fire]
        scenario = 'valley'
        size = [{0}, {1}, {2}]
        rules = 'natural'
        ticksPerSecond = 60
        [water]";

    private static readonly ForestArea Area = new ForestArea { Radius = 2 };

    private static World CreateWorld(GridSize size)
    {
        string path = Path.Combine(Path.GetTempPath(), Guid.NewGuid() + ".toml");
        File.WriteAllText(path, string.Format(WorldScene, size.Width, size.Height, size.Depth));
        try
        {
            return World.FromScene(device, path);
        }
        finally
        {
            File.Delete(path);
        }
    }

    private static void TimeWorld(GridSize size, Save start)
    {
        using (World world = CreateWorld(size))
        {
            tick = () => world.Tick();
            RunTicks(30);
            world.SaveTo(start);
            reset = () => world.RestoreSave(start);
            TimeWithTick("world.queueWind", () => world.QueueWind(2, 1));
            TimeWithTick("world.queueIgnition", () => world.QueueIgnition(Area));
            TimeWithTick("world.queueDousing", () => world.QueueDousing(Area));
            TimeWithTick("world.queueConditions", () => world.QueueConditions(humidity: 0));
            Time("world.getProperties", () =>
            {
                world.Info();
                world.OpenFire().Dispose();
                world.OpenWater().Dispose();
            });
            Time("world.load", () => World.Load(device, start).Dispose());
            Time("world.createRecorder", () => world.CreateRecorder().Dispose());
            TimeSubscriptions("world", world, world.SubscribeToRestores);
            Time("world.digest", () => world.Digest());
            using (var save = new Save())
                Time("world.save", () => world.SaveTo(save));
            Time("world.restoreSave", reset);
            TimeCheckpoints("world", world.CreateCheckpoint, world.RestoreCheckpoint);
        }
    }

    private static void TimeTreeEntities(GridSize size, Save start)
    {
        World world = World.FromScenario(device, "lakeside", MakeScenario(size));
        world.SaveTo(start);
        tick = () => world.Tick();
        reset = () =>
        {
            world.Dispose();
            world = World.Load(device, start);
        };
        Time("world.addTreeEntities", () => world.AddTreeEntities(), reset);
        reset += () => world.AddTreeEntities();
        Time("world.treeEntities", () => world.GetTreeEntities());
        world.Dispose();
    }

    /// <summary>The scenario keeps its fire here, and its grid ticks at its own rate.</summary>
    private static void TimeFlood(GridSize size, Save start)
    {
        using (World world = World.FromScenario(device, "flood", MakeScenario(size)))
        using (FireSimulator fire = world.OpenFire())
        using (WaterSimulator water = world.OpenWater())
        using (var save = new Save())
        {
            tick = () =>
            {
                while (world.Tick().Fire == null) { }
            };
            world.SaveTo(start);
            reset = () => world.RestoreSave(start);
            int middleX = size.Width / 2, middleY = size.Height / 2;
            FlowPour pour = FlowPour.Default();
            pour.Rect = new FlowRect(middleX + 10, middleY - 2, 4, 4);
            pour.Volume = 16;
            var barrier = new FireChange { Set = FireSet.Terrain };
            barrier.Cell = (uint)(middleX + 14 + size.Width * (middleY + size.Height * 3));
            bool isOn = false;
            TimeWithTick("flood.pour", () => water.Queue(pour));
            TimeWithTick("flood.buildAndDig", () =>
            {
                barrier.SetTerrain = isOn = !isOn;
                fire.Queue(barrier);
            });
            TimeWithTick("flood.changeRain",
                () => world.QueueConditions(rain: (isOn = !isOn) ? 50 : 0));
            Time("flood.save", () => world.SaveTo(save));
            TimeRestore("flood.restoreCheckpoint",
                new Func<Checkpoint>[] { world.CreateCheckpoint }, world.RestoreCheckpoint);
        }
    }

    private static void TimeForest(GridSize size, Save start)
    {
        using (World world = World.FromScenario(device, "lakeside", MakeScenario(size)))
            world.SaveTo(start);
        reset = () => { };
        using (ForestSimulator forest = ForestSimulator.Load(device, start))
        {
            tick = () => _ = forest.Info().TicksInFlight > 0 ? forest.Wait() : forest.Tick();
            var modules = new ModuleState[forest.Info().Modules];
            TimeWithTick("forest.queueIgnition", () => forest.QueueIgnition(Area));
            TimeWithTick("forest.queueBurner", () => forest.QueueBurner(new Float3(), 1000, 1));
            TimeWithTick("forest.queueWater", () => forest.QueueWater(Area, 5));
            TimeWithTick("forest.queueFelling", () => forest.QueueFelling(Area));
            TimeWithTick("forest.queueWind", () => forest.QueueWind(2, 0));
            Time("forest.weather", () => forest.GetWeather());
            Time("forest.firebrands", () => forest.GetFirebrands());
            Time("forest.fallenModules", () => forest.GetFallenModules());
            using (var air = new ForestField(forest, ForestChannels.Air, FieldForm.Texture))
            {
                GridSize airSize = air.GetLayout().Size;
                var texels = new ForestTexel[airSize.Width * airSize.Height * airSize.Depth];
                Time("forest.airField", air.Update);
                Time("forest.readField", () => air.Read(texels));
                TimeWithTick("forest.requestField", () =>
                {
                    air.Request();
                    air.Poll();
                });
            }
            using (var fuel = new ForestField(forest, ForestChannels.ModuleFuel, FieldForm.Texture))
                Time("forest.moduleField", fuel.Update);
            Time("forest.modules", () => forest.ReadModules(modules));
            Time("forest.branches", () => forest.Branches());
            Time("forest.air", () => forest.Air(new Float3()));
            Time("forest.submit", () => forest.Submit());
            Time("forest.poll", () => forest.Poll(), () => forest.Submit());
            Time("forest.memory", () => forest.GetMemory());
            Time("forest.load", () => ForestSimulator.Load(device, start).Dispose());
            TimeSaves("forest", forest, start, null);
            TimeWithTick("forest.queueWeather", () => forest.QueueWeather(10, 60));
        }
    }
}
