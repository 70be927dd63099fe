// The C# binding on a real runtime. Each public method is a test.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Wildfire;

internal static partial class BindingTest
{
    private static readonly ushort Grass =
        PackedCell.Pack(fuel: 7, flammability: 2, terrain: 1, heatLoss: 2);

    private static Device device;
    private static string sourceDirectory;

    public static void AScenarioReachesItsPinnedDigestAcrossASave()
    {
        byte[] bytes;
        using (var fire = FireSimulator.FromScenario(device, "sparse-forest"))
        using (var save = new Save { HostBytes = new byte[] { 4, 2 } })
        {
            for (uint tick = 1; tick <= 30; ++tick)
                Equal(fire.Tick().Tick, tick);
            fire.SaveTo(save);
            bytes = save.Encode();
        }
        using (Save save = Save.Decode(bytes))
        using (FireSimulator fire = FireSimulator.Load(device, save))
        {
            fire.Submit(30);
            while (fire.Info().TicksInFlight > 0)
                fire.Wait();
            Equal(fire.Digest().ToString("x16"), "287fdb8fc3a34413");
            Equal(save.HostBytes[1], (byte)2);
            Equal(save.Parts, Parts.Fire);
        }
    }

    public static void EachBackendAndSchedulerGivesThePinnedDigest()
    {
        int taskCount = 0;
        Action<NativeTask> countingScheduler = task =>
        {
            System.Threading.Interlocked.Increment(ref taskCount);
            NativeTask.QueueOnThreadPool(task);
        };
        foreach (DeviceSettings settings in new[] {
            new DeviceSettings { Backend = Backend.Vulkan },
            new DeviceSettings { Backend = Backend.Cpu, InstructionSet = Device.ListInstructionSets().Last() },
            new DeviceSettings { Backend = Backend.Cpu, ThreadCount = 3, TaskScheduler = countingScheduler },
            new DeviceSettings { Backend = Backend.Cpu, ThreadCount = 3, TaskScheduler = task => throw new Exception() } })
        {
            FireSimulator fire;
            using (var configured = new Device(settings))
            {
                Equal(configured.Backend, settings.Backend);
                fire = FireSimulator.FromScenario(configured, "sparse-forest");
            }
            GC.Collect(); // The scheduler must outlive the Device object.
            using (fire)
            {
                fire.Submit(60);
                while (fire.Info().TicksInFlight > 0)
                    fire.Poll();
                Equal(fire.Digest().ToString("x16"), "287fdb8fc3a34413");
            }
        }
        Equal(taskCount > 0, true);
        Throws(() => new Device(new DeviceSettings { ThreadCount = -1, TaskScheduler = countingScheduler }),
            "threadCount");
    }

    public static void PipelineCacheLoadsUnlessCorrupt()
    {
        byte[] cache = device.SavePipelineCache();
        Equal(device.LoadPipelineCache(cache), true);
        cache[cache.Length - 1] ^= 1;
        Equal(device.LoadPipelineCache(cache), false);
        Equal(device.LoadPipelineCache(new byte[0]), false);
    }

    public static void AListenersChangeLandsOnTheNextTick()
    {
        using (FireSimulator lawn = Lawn())
        {
            IGpuFireSimulator fire = lawn;
            var received = new List<CellDelta>();
            IDisposable subscription = fire.Subscribe(new Listener(deltas =>
            {
                received.AddRange(deltas.ToArray());
                fire.RegisterChange(new FireSimChange(CellIndex: 200, SetFuel: 0));
            }));
            fire.RegisterChange(new FireSimChange(CellIndex: 3, SetFuel: 5));

            var first = new CellDelta(3, Grass, PackedCell.SetFuel(Grass, 5));
            Equal(fire.Tick().Deltas.Single(), first);
            Equal(received.Single(), first);
            Equal(lawn.Sample(200).Cell, Grass);
            subscription.Dispose();
            Equal(fire.Tick().Deltas.Single(), new CellDelta(200, Grass, PackedCell.SetFuel(Grass, 0)));
            Equal(received.Count, 1);
        }
    }

    public static void ATickAllocatesNothing()
    {
        using (FireSimulator fire = Lawn())
        {
            long total = 0;
            fire.Subscribe(new Listener(deltas => total += deltas.Length));
            Action tick = () =>
            {
                fire.RegisterChange(new FireSimChange(CellIndex: 136, AddHeat: 15, AddFuel: 1));
                foreach (CellDelta delta in fire.Tick().Deltas)
                    total -= PackedCell.Terrain(delta.OldCell) | 1;
            };
            tick();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int count = 0; count < 30; ++count)
                tick();
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
            Equal(total, 0L);
            Equal(fire.Counts().BurningCells > 1, true);
        }
    }

    public static void InvalidCallsThrowWithTheCause()
    {
        FireSimulator fire = Lawn();
        Throws(() => fire.RegisterChange(new FireSimChange(0, SetWater: 4)), "setWater");
        Throws(() => fire.RegisterChange(new FireSimChange(-1)), "CellIndex is -1");
        Throws(() => new FireSimulator(device, 4, 4, 4, new ushort[3]), "64");
        Throws(() => Save.Read("no such forêt.wfs"), "no such forêt.wfs");

        int later = 0;
        fire.Subscribe(tick => fire.Tick());
        fire.Subscribe(tick => ++later);
        fire.RegisterChange(new FireSimChange(0, AddHeat: 1));
        Throws(() => fire.Tick(), "a listener may not tick");
        Equal(later, 1);

        fire.Dispose();
        fire.Dispose();
        Equal(fire.LastTick.Cells.Length, 0);
        Throws(() => fire.Tick(), "was destroyed");
    }

    public static void DepartedBoxCanBeWrittenBack()
    {
        using (FireSimulator fire = Lawn(hasWorldOrigin: true))
        {
            ushort timber = PackedCell.SetFuel(Grass, 12);
            var box = new GridBox(new GridPosition(3, 0, 0), new GridSize(1, 1, 1));
            fire.QueueBox(box, new[] { timber });
            Equal(fire.Tick().Deltas.Count, 0);
            Equal(fire.LastTick.Boxes.ToArray().Single().Values.Cells.ToArray().Single(), timber);

            fire.QueueWindowMove(new GridPosition(0, 8, 0));
            fire.Tick();
            Equal(fire.GetWorldOrigin().Y, 8);
            Equal(fire.Sample(3).Cell, Grass);

            FireBox departed = fire.LastTick.Departed.ToArray().Single();
            fire.QueueWindowMove(new GridPosition(0, 0, 0));
            fire.QueueBox(departed.Box, departed.Cells, departed.Materials, departed.Transport);
            fire.Tick();
            Equal(fire.ReadBoxes(box).ToArray().Single().Cells.ToArray().Single(), timber);
            Throws(() => fire.QueueBox(box, new ushort[2]), "cells");
        }
    }

    public static void CheckpointAndSaveAreRestoredInPlace()
    {
        using (FireSimulator fire = Lawn())
        using (var save = new Save())
        {
            ulong initialDigest = fire.Digest();
            TileDigest[] initialTiles = fire.ComputeTileDigests();
            Checkpoint checkpoint = fire.CreateCheckpoint();
            Equal(checkpoint.Tick, 0UL);
            fire.RegisterChange(new FireSimChange(CellIndex: 3, SetFuel: 5));
            fire.Tick();
            fire.SaveTo(save);
            Equal(fire.ComputeTileDigests().Except(initialTiles).Single().Box.Origin.Y, 0);

            RestoredCell restored = fire.RestoreCheckpointWithChanges(checkpoint).ToArray().Single();
            Equal(restored.Index, 3U);
            Equal(restored.After.Cell, Grass);
            fire.RestoreSave(save);
            Equal(fire.Sample(3).Cell, restored.Before.Cell);
            fire.RestoreCheckpoint(checkpoint);
            Equal(fire.Digest(), initialDigest);

            using (fire.Subscribe(tick => fire.RestoreCheckpoint(checkpoint)))
                Throws(() => fire.Tick(), "a listener may not");
            checkpoint.Dispose();
            Throws(() => fire.RestoreCheckpoint(checkpoint), "was destroyed");
        }
    }

    public static void BurntOutCellsLeaveOutAMinedOne()
    {
        using (FireSimulator fire = Lawn())
        {
            fire.RegisterChange(new FireSimChange(CellIndex: 0, SetCell: 0));
            fire.RegisterChange(new FireSimChange(CellIndex: 1, SetFuel: 0));
            fire.RegisterChange(new FireSimChange(CellIndex: 100, SetFuel: 1, SetHeat: 15));
            Throws(() => fire.Queue(new FireChange { SetWater = 3 }), "WF_SET_WATER");
            var burntOut = new List<int>();
            fire.Subscribe(tick => burntOut.AddRange(fire.FindBurntOutCells().ToArray()));
            for (int count = 0; count < 4; ++count)
                fire.Tick();
            Equal(burntOut.Single(), 100);
        }
    }

    public static void AFieldAndATrackerTakeAnotherFire()
    {
        FireSimulator first = Lawn();
        using (var field = new VisualField(first))
        using (var tracker = new RegionTracker(first))
        using (FireSimulator second = Lawn())
        {
            first.Dispose();
            Throws(() => field.Update(), "was destroyed");
            Throws(() => tracker.Update(), "was destroyed");
            field.SetFire(second);
            tracker.SetFire(second);
            second.Tick();
            field.Update();
            Equal(field.Changes().Tick, 1UL);
            Equal(tracker.Update().Tick, 1UL);
        }
    }

    public static void AMeshIsVoxelisedAndShowsItsFlames()
    {
        var corners = new[]
        {
            new Float3 { X = 0, Z = 0 }, new Float3 { X = 4, Z = 0 },
            new Float3 { X = 4, Z = -2 }, new Float3 { X = 0, Z = -2 },
        };
        var meshes = new[] { new FireMesh(corners, new[] { 0, 1, 2, 0, 2, 3 }) };
        meshes[0].Settings.Translation.Y = 0.25f;
        meshes[0].Settings.Cell = Grass;
        var placement = new GridPlacement { CellSize = 0.5f };
        GridBox box = FireMesh.FindCoveredBox(meshes, placement);
        Equal(box.Size, new GridSize(8, 4, 1));
        var cells = new ushort[32];
        var materials = new uint[32];
        FireMesh.Voxelise(meshes, placement, box, cells, materials);
        Equal(cells.All(cell => cell == Grass), true);
        VertexBinding[] bindings = meshes[0].BindVertices(placement, box, cells);

        FireSettings settings = FireSettings.Default();
        settings.Size = box.Size;
        using (var fire = new FireSimulator(device, settings))
        {
            fire.QueueBox(box, cells, materials);
            fire.Queue(new FireChange { Cell = 0, AddHeat = 15 });
            fire.Tick();
            var values = new VertexFire[4];
            fire.SampleVertices(bindings, values);
            Equal(values[0].Flame > 0, true);
            Equal(values[2].Flame, (byte)0);
            FireMesh.ComputeVertexFire(bindings, new ushort[4], FireRules.Preset("natural"), values);
            Equal(values[2].Charring, (byte)255);
        }
    }

    public static void EveryStructHasTheSizeThatItHasInC()
    {
        var sizes = File.ReadLines(Path.Combine(sourceDirectory, "bindings/c/abi.txt"))
            .Select(line => line.Split(' '))
            .Where(words => words[0] == "size")
            .ToDictionary(words => words[1], words => int.Parse(words[2]));
        int compared = 0;
        foreach (Type type in typeof(Device).Assembly.GetTypes().Where(each => each.IsValueType))
        {
            int size;
            if (!type.IsEnum && sizes.TryGetValue("Wf" + type.Name.Replace("Wf", ""), out size))
            {
                Equal($"{type.Name} {Marshal.SizeOf(type)}", $"{type.Name} {size}");
                ++compared;
            }
        }
        Equal(compared > 60, true);
    }

    public static void ConsequencesAndWaterAreRestoredInPlace()
    {
        using (FireSimulator fire = Lawn())
        using (var world = new Consequences(fire))
        using (var water = new WaterSimulator(device, new[] { WaterBody.Default() }))
        using (Checkpoint fireCheckpoint = fire.CreateCheckpoint())
        using (Checkpoint worldCheckpoint = world.CreateCheckpoint())
        using (Checkpoint waterCheckpoint = water.CreateCheckpoint())
        {
            ulong initialDigest = world.Digest();
            world.Add(new EntityDefinition { Name = "Building", Place = new GridPosition(8, 8, 1) });
            fire.RestoreCheckpoint(fireCheckpoint);
            world.RestoreCheckpoint(worldCheckpoint);
            Equal(world.Digest(), initialDigest);

            water.Tick();
            water.RestoreCheckpoint(waterCheckpoint);
            Equal(water.Tick().Tick, 1UL);
        }
    }

    public static void ABarnLosesItsLogs()
    {
        using (FireSimulator fire = Lawn())
        using (var world = new Consequences(fire))
        {
            EntityId barn = world.Add(new EntityDefinition
            {
                Name = "Building",
                Place = new GridPosition(8, 8, 1),
                Stored = new Dictionary<string, int> { { "Log", 40 } },
            });
            long lost = 0;
            for (int count = 0; count < 60; ++count)
            {
                fire.RegisterChange(new FireSimChange(fire.Index(8, 8, 1), AddHeat: 15));
                fire.Tick();
                foreach (GoodsLoss loss in world.Tick().Losses)
                    lost += loss.From == LossSource.Stock && loss.Good == "Log" ? loss.Amount : 0;
            }
            Equal(lost > 0 && world.State(barn).Closed, true);
            Equal(world.Goods(barn, GoodsList.Stored).Values.Sum(), 40 - lost);
            Equal(world.Counters()["stock_lost"], lost);
        }
    }

    public static void AStandCatchesFire()
    {
        StandSettings stand = StandSettings.Default();
        stand.Width = stand.Length = 8;
        stand.Height = 5;
        ForestSettings settings = ForestSettings.Default();
        settings.CellSize = 2.5f;
        using (ForestSimulator forest = ForestSimulator.FromStand(device, stand, settings))
        {
            forest.QueueIgnition(new ForestArea { Radius = 3 });
            ForestTick tick = forest.Tick();
            var modules = new ModuleState[forest.Info().Modules];
            forest.ReadModules(modules);
            Equal(tick.Events.ToArray().Any(each => each.Kind == ForestEventKind.Lit), true);
            Equal((uint)modules.Count(module => module.Burning), tick.BurningModules);
            Equal((uint)forest.Branches().Length, forest.Info().Branches);
            Equal(forest.GetModuleCentres().Length, modules.Length);
            Equal(forest.GetLitter(default(Float3)).Burning, true);
        }
    }

    public static void AForestTakesClearingsConstantsAndAPlyHeader()
    {
        StandSettings stand = StandSettings.Default();
        stand.Width = stand.Length = 12;
        stand.Height = 5;
        ForestArea[] clearings = { new ForestArea { X = 6, Z = 6, Radius = 5 } };
        using (var forest = ForestSimulator.FromStand(device, stand, clearings: clearings))
            Equal(forest.GetModuleCentres().Any(centre => centre.X > 3 && centre.Z > 3), false);
        Throws(() => ForestSimulator.FromStand(device, new StandSettings()), "Default()");

        byte[] ply = System.Text.Encoding.ASCII.GetBytes(string.Join("\n",
            "ply", "format ascii 1.0", "comment wildfire wind 5 0",
            "comment wildfire physics firebrands 3", "comment wildfire ignite 0 0 2 0 0 10",
            "element vertex 2", "property int tree", "property int unit", "property int parent",
            "property float x", "property float y", "property float z", "property float thickness",
            "end_header", "0 0 -1 0 0 0 0.002", "0 0 0 0 1 0 0.002"));
        ForestSettings settings = ForestSimulator.ReadPlySettings(ply);
        Equal(settings.WindX, 5f);
        Equal(settings.Physics.Firebrands, 3f);
        using (var forest = ForestSimulator.FromPlyScenario(device, ply))
            Equal(forest.Tick().BurningModules, 1u);
        settings.Physics.DecayedTrunks = 2;
        Throws(() => ForestSimulator.FromPlyScenario(device, ply, settings), "decayedTrunks");
    }

    public static void AWorldsForestHasWeatherEntitiesAndFields()
    {
        ScenarioSettings small = ScenarioSettings.Default();
        small.Width = 64;
        small.Height = 48;
        small.Depth = 16;
        using (World world = World.FromScenario(device, "lakeside", small))
        using (ForestSimulator forest = world.OpenForest())
        using (var field = new ForestField(forest, ForestChannels.ModuleFuel))
        {
            Throws(() => world.AddTreeEntities("Building"), "Building");
            world.AddTreeEntities();
            Equal((uint)world.GetTreeEntities().Length, forest.Info().Trees);
            forest.QueueWeather(humidity: 30);
            world.QueueConditions(rain: 10);
            world.Tick();
            Equal(forest.GetWeather().Rain, 50f);
            Equal(forest.GetWeather().Humidity, 30f);
            Equal(forest.GetWeather().TimeLag, -1f);

            GridSize size = field.GetLayout().Size;
            var copy = new ForestTexel[size.Width * size.Height * size.Depth];
            var expected = new ForestTexel[copy.Length];
            field.Update();
            field.CopyChanges(copy);
            field.Read(expected);
            Equal(expected.SequenceEqual(copy), true);
            Equal((uint)copy.Count(texel => texel.R != 0), forest.Info().Modules);
            Equal(field.GetVulkanHandles().BufferBytes, 8 * (ulong)copy.Length);
        }
    }

    public static void AGrainFallsToTheFloor()
    {
        SandSettings settings = SandSettings.Default();
        settings.Width = settings.Height = 8;
        using (var sand = new SandSimulator(device, settings))
        {
            byte grain = sand.FindMaterial("sand");
            sand.Queue(SandStroke.Dab(grain, 4, 0));
            for (int count = 0; count < 60; ++count)
                sand.Tick();
            var floor = new byte[8];
            sand.ReadCells(floor, new SandRect { Y = 7, Width = 8, Height = 1 });
            Equal(floor.Count(cell => cell == grain), 1);
            Equal(sand.Material(grain).Name, "sand");
        }
    }

    public static void SandIsWrittenReadAndRestored()
    {
        SandSettings settings = SandSettings.Default();
        settings.Width = 40;
        settings.Height = 8;
        using (var sand = new SandSimulator(device, settings))
        using (Checkpoint checkpoint = sand.CreateCheckpoint())
        {
            ulong emptyDigest = sand.ComputeTileDigests()[1].Digest;
            sand.QueueRect(new SandRect { X = 33, Width = 2, Height = 1 }, new byte[] { 1, 1 });
            Equal(sand.ReadTiles(sand.Tick().ChangedTiles).ToArray()[0].Cells.ToArray()[2], (byte)1);
            ReadOnlySpan<SandRect> changedTiles = sand.RestoreCheckpointWithChanges(checkpoint);
            Equal(changedTiles.Length, 1);
            Equal(sand.ReadRects(changedTiles).ToArray()[0].Cells.ToArray()[2], (byte)0);
            Equal(sand.ComputeTileDigests()[1].Digest, emptyDigest);
        }
    }

    public static void SandEffectsSetTemperaturesAndVelocities()
    {
        SandSettings settings = SandSettings.Default();
        settings.Width = 1;
        settings.Height = 1;
        using (var sand = new SandSimulator(device, settings))
        {
            byte lava = sand.FindMaterial("lava");
            Equal(sand.Material(lava).Temperature, 1200.0);
            sand.Queue(SandStroke.Dab(lava, 0, 0));
            sand.QueueEffect(new SandEffect { Temperature = 900 });
            sand.Tick();
            var temperatures = new float[1];
            sand.ReadTemperatures(temperatures);
            Equal(temperatures[0], 900f);
            var velocities = new SandVelocity[1];
            sand.ReadVelocities(velocities);
            Equal(velocities[0].Y, 0f);
        }
    }

    public static void SandWindowMovesAndItsRestoreReachesListeners()
    {
        SandSettings settings = SandSettings.Default();
        settings.Width = 32;
        settings.Height = 32;
        using (var sand = new SandSimulator(device, settings, new SandPoint { X = -32 }))
        using (Checkpoint checkpoint = sand.CreateCheckpoint())
        {
            sand.QueueWords(new SandRect { Width = 1, Height = 1 }, new ulong[] { 0x0301 });
            sand.QueueWindowMove(new SandPoint { X = 64 });
            Equal(sand.Tick().Departed.ToArray()[0].Words.ToArray()[0], 0x0301UL);
            Equal(sand.GetWorldOrigin().X, 64);

            int restoreCount = 0;
            using (sand.SubscribeToRestores(restore => sand.Tick()))
            using (sand.SubscribeToRestores(restore => restoreCount += restore.IsRewind ? 1 : 0))
                Throws(() => sand.RestoreCheckpoint(checkpoint), "listener");
            sand.RestoreCheckpoint(checkpoint);
            Equal(restoreCount, 1);
            Equal(sand.GetWorldOrigin().X, -32);
        }
    }

    public static void ScenariosTakeTheirSwitches()
    {
        SandSettings forSand = SandSettings.Default();
        forSand.Digests = true;
        using (SandSimulator sand = SandSimulator.FromScenario(device, "sandbox", null, forSand))
            Equal(sand.Tick().Digest, sand.Digest());

        ForestSettings forTrees = ForestSettings.Default();
        forTrees.Digests = true;
        using (var fir = ForestSimulator.FromScenario(device, "forest-fir", null, forTrees))
            Equal(fir.Tick().Digest, fir.Digest());
    }

    public static void CopiesPatchedWithTheChangesEqualTheFields()
    {
        using (FireSimulator fire = Lawn())
        using (var water = new WaterSimulator(device, new[] { WaterBody.Default() }))
        using (var flames = new VisualField(fire))
        using (var waves = new HeightField(water, rows: 20))
        {
            GridSize size = fire.Info().Size;
            var flamesCopy = new VisualTexel[size.Width * size.Height * size.Depth];
            var wavesCopy = new HeightTexel[64 * 20];
            fire.RegisterChange(new FireSimChange(CellIndex: 136, AddHeat: 15));
            for (ulong tick = 1; tick <= 5; ++tick)
            {
                fire.Tick();
                flames.Request();
                water.Tick();
                waves.Request();
                for (bool isShown = false; !isShown;)
                {
                    VisualChanges lit = flames.Changes();
                    HeightChanges moved = waves.Changes();
                    Patch(flamesCopy, size, lit.Patches, lit.Texels);
                    Patch(wavesCopy, waves.Size, moved.Patches, moved.Texels);
                    isShown = lit.Tick == tick && moved.Tick == tick;
                }
            }
            var allFlames = new VisualTexel[flamesCopy.Length];
            var allWaves = new HeightTexel[wavesCopy.Length];
            flames.Read(allFlames);
            waves.Read(allWaves);
            Equal(allFlames.SequenceEqual(flamesCopy) && allFlames.Any(each => each.Fire > 0), true);
            Equal(allWaves.SequenceEqual(wavesCopy) && allWaves.Any(each => each.Height > 0), true);
        }
    }

    private static void Patch<T>(T[] copy, GridSize size, ReadOnlySpan<FieldPatch> patches,
        ReadOnlySpan<T> texels)
    {
        T[] values = texels.ToArray();
        foreach (FieldPatch patch in patches.ToArray())
        {
            GridBox box = patch.Box;
            for (int row = 0; row < box.Size.Height * box.Size.Depth; ++row)
            {
                int y = box.Origin.Y + row % box.Size.Height;
                int z = box.Origin.Z + row / box.Size.Height;
                Array.Copy(values, patch.FirstTexel + row * box.Size.Width, copy,
                    box.Origin.X + size.Width * (y + size.Height * z), box.Size.Width);
            }
        }
    }

    public static void WaterLiftsACrateByTheWeightThatItDisplaces()
    {
        WaterBody pond = WaterBody.Default();
        pond.IdleMode = IdleMode.Calm;
        pond.Flow = new Float2(0, 0);
        pond.Drag = 0;
        Floater crate = Floater.Default();
        crate.Id = 9;
        crate.Mass = 10;
        crate.Density = 0.5f;
        crate.Motion.Position = new Float3(0, -3, 0);
        using (var water = new WaterSimulator(device, new[] { pond }))
        {
            water.Queue(crate, new[] { new Hull { Size = new Float3(1, 2, 1) } });
            FloaterForce push = water.Tick().Forces.ToArray().Single();
            Equal(push.Floater, 9u);
            Equal(Math.Round(push.Force.Y / 9.81), 20.0);
            Hull[] hulls;
            water.FloaterAt(0, out hulls);
            Equal(hulls.Single().Size.Y, 2f);
        }
    }

    public static void TheExampleModReceivesEveryCellOnceAcrossASave()
    {
        var game = new Game();
        byte[] saved = null;
        for (int session = 0; session < 2; ++session)
        {
            using (var mod = new FireMod(game, saved))
            {
                if (session == 0)
                    mod.Fire.RegisterChange(new FireSimChange(CellIndex: 136, AddHeat: 15));
                while (mod.Fire.Info().TickCount < (ulong)(20 + 20 * session))
                    mod.Tick();
                saved = mod.Save();
                Equal(game.Burnt, mod.Fire.Cells().Count(cell => PackedCell.Fuel(cell) == 0));
            }
        }
        Equal(game.Burnt > 20 && game.Lit >= game.Burnt, true);
    }

    private static int Main(string[] arguments)
    {
        sourceDirectory = arguments[0];
        int failures = 0;
        using (device = new Device())
        {
            foreach (MethodInfo test in typeof(BindingTest).GetMethods().Where(each => each.IsStatic))
            {
                try
                {
                    test.Invoke(null, null);
                    Console.WriteLine($"ok {test.Name}");
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                    ++failures;
                }
            }
        }
        return failures;
    }

    private static FireSimulator Lawn(bool hasWorldOrigin = false)
    {
        FireSettings settings = FireSettings.Default();
        settings.HasWorldOrigin = hasWorldOrigin;
        settings.Size = new GridSize(16, 16, 4);
        settings.AllTransportDeltas = true;
        var cells = Enumerable.Range(0, 1024).Select(index => index < 256 ? Grass : (ushort)0);
        return new FireSimulator(device, settings, cells.ToArray());
    }

    private static void Equal<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
            throw new Exception($"got {actual}, but expected {expected}");
    }

    private static void Throws(Action action, string cause)
    {
        try
        {
            action();
        }
        catch (WildfireException failure) when (failure.Message.Contains(cause))
        {
            return;
        }
        throw new Exception($"nothing was thrown about {cause}");
    }

    private delegate void Callback(ReadOnlySpan<CellDelta> deltas);

    private sealed class Game : IGame
    {
        internal int Lit;
        internal int Burnt;

        public GridSize MapSize => new GridSize(16, 16, 1);

        public ushort CellAt(int x, int y, int z) => Grass;

        public void CaughtFire(int cell) => ++Lit;

        public void BurntOut(int cell) => ++Burnt;
    }

    private sealed class Listener : IFireSimListener
    {
        private readonly Callback hear;

        internal Listener(Callback hear) => this.hear = hear;

        public void OnFireSimDeltas(ReadOnlySpan<CellDelta> deltas) => hear(deltas);
    }
}
