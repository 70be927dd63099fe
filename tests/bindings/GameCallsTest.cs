// The calls around a game's ticks: the timestep, levels, replay, reads, fields and pictures.
using System;
using System.IO;
using System.Linq;
using Wildfire;

internal static partial class BindingTest
{
    private const int LawnCentre = 136;

    public static void CadenceCountsAndDropsTicks()
    {
        using (var cadence = new Cadence(ticksPerSecond: 8, maxCatchUp: 3))
        {
            Equal(cadence.Advance(0.3125), 2);
            cadence.SetRate(16, 5);
            Equal(cadence.GetInfo().Fraction, 0.5);
            Equal(cadence.Advance(1), 5);
            Equal(cadence.GetInfo().DroppedTicks, 11UL);
            Throws(() => cadence.Advance(-1), "-1");
        }
    }

    public static void TickReportsItsInputsAndTiming()
    {
        FireSettings settings = FireSettings.Default();
        settings.Size = new GridSize(16, 16, 4);
        settings.Timing = true;
        using (var fire = new FireSimulator(device, settings))
        {
            Equal(fire.GetTickChanges().Length, 0);
            var change = new FireChange { Cell = 5, Set = FireSet.Water, SetWater = 2, AddHeat = 9 };
            fire.Queue(change, new Schedule { Key = 2 });
            fire.Queue(new FireChange { Cell = 6 });
            fire.QueueBox(new GridBox(default(GridPosition), new GridSize(1, 1, 1)), new[] { Grass });
            fire.QueueWind(0.5f, 0);
            fire.QueueRules(FireRules.Preset("classic"));
            fire.Tick();
            Equal(fire.GetTickChanges().Length, 2);
            Equal(fire.GetTickChanges().ToArray()[1], change);
            Equal(fire.LastTick.Boxes.ToArray().Single().PrecedingChangeCount, 1UL);
            Equal(fire.LastTick.Wind.X, 0.5f);
            Equal(fire.LastTick.GpuMicroseconds > 0, true);
            Equal(fire.GetRules().SideChance, 256);
            Equal(fire.GetMemory().State >= 1024 * sizeof(ushort), true);
            fire.Poll();
            Equal(fire.GetTickChanges().Length, 0);
        }
    }

    public static void FireMaterialsReachTheFireAndItsSave()
    {
        var tar = new FireMaterialDefinition { Name = "tar", Becomes = "coal", Values = { Fuel = 3 } };
        FireSettings settings = FireSettings.Default();
        settings.Size = new GridSize(16, 16, 4);
        using (var save = new Save())
        {
            using (var table = new FireMaterials(tar))
            {
                settings.SetFireMaterials(table);
                using (var fire = new FireSimulator(device, settings, rules: FireRules.Preset("natural")))
                    fire.SaveTo(save);
            }
            using (FireSimulator loaded = FireSimulator.Load(device, save))
            using (FireMaterials table = loaded.GetFireMaterials())
            {
                int index = table.FindIndex("tar").Value;
                ushort cell = table.GetCell(index);
                uint material = table.GetMaterial(index);
                Equal(index, table.Count - 1);
                Equal(table.FindIndex("lava").HasValue, false);
                Equal(table.GetDefinition(index).Becomes, "coal");
                Equal(table.GetDefinition(0).Becomes, null);
                Equal(PackedCell.Fuel(cell), 3);
                Equal(table.Identify(cell, material), index);
                Equal(table.GetProduct(cell, material), table.GetMaterial(table.FindIndex("coal").Value));
                Equal(MaterialFields.Unpack(material).FireMaterial, index);
                Equal(MaterialFields.Unpack(material).Pack(), material);
                Equal(loaded.GetRules().MaterialSpread, true);
            }
        }
        tar.Values.Heat = 1;
        Throws(() => new FireMaterials(tar), "'tar': heat is 1");
        Equal(TransportFields.Unpack(new TransportFields { Smoke = 5 }.Pack()).Smoke, (byte)5);
        Throws(() => new MaterialFields { Colour = 5 }.Pack(), "hasColour is false");
    }

    public static void CustomMaterialBurnsAwayUnderTheNaturalRules()
    {
        var paper = new FireMaterialDefinition
        {
            Name = "paper",
            Becomes = "air",
            Values = { SpreadSpeed = 1000, BurnTicks = 8 },
        };
        FireSettings settings = FireSettings.Default();
        settings.Size = new GridSize(8, 1, 4);
        using (var table = new FireMaterials(paper))
        {
            settings.SetFireMaterials(table);
            int index = table.FindIndex("paper").Value;
            using (var fire = new FireSimulator(device, settings, rules: FireRules.Preset("natural")))
            {
                fire.QueueBox(new GridBox(default(GridPosition), new GridSize(8, 1, 1)),
                    Enumerable.Repeat(table.GetCell(index), 8).ToArray(),
                    Enumerable.Repeat(table.GetMaterial(index), 8).ToArray());
                fire.Queue(new FireChange { AddHeat = 15 });
                fire.Tick();
                Equal(fire.Cells().Sum(cell => PackedCell.Terrain(cell)), 8);
                for (int tick = 0; tick < 60; ++tick)
                    fire.Tick();
                Equal(fire.Cells().Sum(cell => PackedCell.Terrain(cell)), 0);
            }
        }
    }

    public static void TickReportsItsWindField()
    {
        var layout = new WindFieldLayout { Width = 2, Height = 1, Spacing = 8 };
        using (FireSimulator fire = Lawn())
        {
            fire.QueueWindField(layout, new[] { new Float2(0, 0), new Float2(0, -0.5f) });
            fire.Tick();
            Equal(fire.LastTick.WindField.Layout, layout);
            Equal(fire.LastTick.WindField.Winds.ToArray()[1].Y, -0.5f);
            Throws(() => fire.QueueWindField(layout, new Float2[3]), "winds has 3 values");
        }
    }

    public static void SandTickReportsItsStrokes()
    {
        using (var sand = new SandSimulator(device, SandSettings.Default()))
        {
            SandStroke stroke = SandStroke.Dab(sand.FindMaterial("sand"), 4, 7);
            stroke.ToX = 9;
            sand.Queue(stroke);
            sand.Tick();
            Equal(sand.GetTickStrokes().ToArray().Single(), stroke);
            Equal(sand.GetMemory().Tables > 0, true);
            sand.Poll();
            Equal(sand.GetTickStrokes().Length, 0);
        }
    }

    public static void SandStrokesFilterByMaterial()
    {
        using (var sand = new SandSimulator(device, SandSettings.Default()))
        {
            byte stone = sand.FindMaterial("stone");
            sand.Queue(SandStroke.Dab(1, 4, 7));
            sand.Queue(SandStroke.Dab(stone, 4, 7, 1), SandIdSet.Of(1));
            sand.Queue(new[] { SandStroke.Dab(0, 3, 7) }, ~SandIdSet.Of(1));
            sand.Tick();
            Equal(sand.GetTickFilters().ToArray()[1], SandIdSet.Of(1));
            Equal(sand.Counts()[1], 1UL);
            Equal(sand.Counts()[stone], 8UL);
        }
    }

    public static void SandBodiesFloatAndPiecesComeLoose()
    {
        using (var sand = new SandSimulator(device, SandSettings.Default()))
        {
            SandBodySettings settings = SandBodySettings.Default();
            settings.MaxPieceCells = 100;
            sand.ConfigureBodies(settings);
            Equal(sand.GetBodySettings().Anchors, SandIdSet.Of(1));
            sand.Queue(SandStroke.Dab(sand.FindMaterial("water"), 128, 250, 40));
            sand.Queue(SandStroke.Dab(sand.FindMaterial("stone"), 40, 40, 1));
            sand.Tick();
            var motion = new SandBodyMotion
            {
                Id = sand.AddBody(SandShape.Box(sand.FindMaterial("wood"), 1, 0.6f)),
                Position = new SandVector(12.8f, 23),
                Mass = 300,
            };
            SandBodyUpdate update = sand.UpdateBodies(new[] { motion });
            SandBodyReport crate = update.Bodies.ToArray().Single();
            Equal(crate.Force.Y < -300 * 9.8f, true);
            Equal(crate.Boxes.ToArray().Single().Width, 10);
            Equal(update.Outlines.ToArray().Single(each => each.Tile.X == 32 && each.Tile.Y == 32)
                .Segments.Length, 4);

            sand.RemoveBody(motion.Id);
            sand.Queue(SandStroke.Dab(0, 40, 40));
            sand.Tick();
            update = sand.UpdateBodies(new SandBodyMotion[0]);
            Equal(update.Bodies.Length, 1);
            Equal(update.Pieces.ToArray().Single().CellCount, 8);
        }
    }

    public static void BoxReadsAndQueriesFillSpans()
    {
        using (FireSimulator fire = Lawn())
        {
            fire.Queue(new FireChange { Cell = 17, Set = FireSet.Material, SetMaterial = 4, AddAsh = 1 });
            fire.Tick();
            var column = new GridBox(new GridPosition(1, 1, 0), new GridSize(1, 1, 2));
            var words = new ushort[2];
            var materials = new uint[2];
            var samples = new FireSample[2];
            fire.Query(new uint[] { 17, 273 }, samples);
            fire.ReadCells(words, column);
            Equal(words.SequenceEqual(new[] { Grass, (ushort)0 }), true);
            fire.ReadTransport(words, column);
            Equal(words[0] != 0 && words[0] == samples[0].Transport, true);
            fire.ReadMaterials(materials, column);
            Equal(materials[0], 4U);
            Throws(() => fire.ReadCells(new ushort[1], column), "there are 2");
        }
    }

    public static void RegionsArriveWithoutBlocking()
    {
        using (FireSimulator fire = CreateBurningLawn())
        using (var tracker = new RegionTracker(fire))
        {
            Equal(tracker.Poll().HasValue, false);
            tracker.Request();
            Regions? regions = null;
            while (!regions.HasValue)
                regions = tracker.Poll();
            Equal(regions.Value.Fire.ToArray().Single().Cells, (uint)fire.Counts().BurningCells);
            Equal(tracker.IsPending(), false);
        }
    }

    public static void CopyChangesMaintainsTheWholeField()
    {
        using (FireSimulator fire = FireSimulator.FromScenario(device, "sparse-forest"))
        using (var water = new WaterSimulator(device, new[] { WaterBody.Default() }))
        using (var field = new VisualField(fire))
        using (var heights = new HeightField(water, rows: 20))
        {
            var copy = new VisualTexel[fire.Width * fire.Height * fire.Depth];
            var expected = new VisualTexel[copy.Length];
            for (int frame = 0; frame < 3; ++frame)
            {
                for (int tick = 0; tick < 10; ++tick)
                    fire.Tick();
                field.Update();
                Throws(() => field.CopyChanges(new VisualTexel[3]), "texels has 3 elements");
                GridBox bounds = field.CopyChanges(copy).Value;
                var inBounds = new VisualTexel[bounds.Size.Width * bounds.Size.Height * bounds.Size.Depth];
                field.Read(inBounds, bounds);
                field.Read(expected);
                Equal(expected.Select(PackTexel).SequenceEqual(copy.Select(PackTexel)), true);
                Equal(inBounds.Count(texel => texel.Fire > 0), (int)fire.Counts().BurningCells);
            }
            Equal(field.CopyChanges(copy).HasValue, false);

            var heightsCopy = new HeightTexel[64 * 20];
            var expectedHeights = new HeightTexel[heightsCopy.Length];
            heights.Update(0.5f);
            Equal(heights.CopyChanges(heightsCopy).Value.Size.Height, 20);
            heights.Read(expectedHeights);
            Equal(expectedHeights.SequenceEqual(heightsCopy), true);
        }
    }

    public static void FieldsAreImagesOnABorrowedDevice()
    {
        var settings = new DeviceSettings { Backend = Backend.Cpu };
        using (var host = new VulkanHost())
        using (Device borrowed = Device.Borrow(host.Handles, settings))
        using (var fire = new FireSimulator(borrowed, 64, 32, 8))
        using (var water = new WaterSimulator(borrowed, new[] { WaterBody.Default() }))
        using (var field = new VisualField(fire, FieldForm.Texture))
        using (var heights = new HeightField(water, FieldForm.Buffer, columns: 8, rows: 4))
        {
            Equal(host.GetImageBytes(field.GetVulkanHandles().Image) >= 64 * 32 * 8 * 4, true);
            Equal(field.GetVulkanHandles().Buffer, 0UL);
            Equal(heights.GetVulkanHandles().BufferBytes, 8 * 4 * 8UL);
            fire.Tick();
            water.Tick();
            field.Request();
            heights.Request();
            while (field.Poll().Pending || heights.Poll().Pending)
                continue;
            Equal(field.Poll().Tick + heights.Poll().Tick, 2UL);
            Throws(() => field.Changes(), "Host");
        }
    }

    public static void LevelImportsWithSettingsAndBurns()
    {
        string scenes = Path.Combine(sourceDirectory, "examples/scenes");
        byte[] cottageBytes = File.ReadAllBytes(Path.Combine(scenes, "cottage.vox"));
        using (FireLevel island = FireLevel.Read(Path.Combine(scenes, "island.asc"), "seed = 9\nwoods = 0"))
        using (FireLevel cottage = FireLevel.Decode("COTTAGE.VOX", cottageBytes))
        {
            Func<int> countBuildingCells = () =>
                island.GetContent().Values.Materials.ToArray().Count(word => (word & 15) == 9);
            Equal(countBuildingCells(), 0);
            GridSize size = island.GetContent().Values.Box.Size;
            island.PlaceModel(cottage, size.Width / 2, size.Height / 2);
            Equal(countBuildingCells() > 10, true);
            Equal(island.GetContent().Seed, 9U);
            Equal(island.GetContent().Georeference.CellWidth > 0, true);
            using (FireSimulator fire = FireSimulator.FromLevel(device, island))
            {
                foreach (uint cell in island.FindKindling())
                    fire.Queue(new FireChange { Cell = cell, AddHeat = 15 });
                fire.Tick();
                Equal(fire.LastTick.BurningCells > 0, true);
                Equal(fire.GetRules().MaterialSpread, true);
            }
        }
        Throws(() => FireLevel.Decode("a.vox", cottageBytes, "\nrelief = 3"), "settings: line 2");
        Throws(() => FireLevel.Decode("a.vox", cottageBytes, "frames = 1"), "frames");
        Throws(() => FireLevel.Decode("a.vox", new byte[9]), "a.vox");
        Throws(() => FireLevel.Decode("a.txt", cottageBytes), "a level must be");
    }

    public static void RecordedRunsReplayToTheSameDigest()
    {
        WaterSettings exact = WaterSettings.Default();
        exact.Exact = true;
        using (FireSimulator fire = CreateBurningLawn())
        using (SandSimulator sand = SandSimulator.FromScenario(device, "sandbox"))
        using (var water = new WaterSimulator(device, new[] { WaterBody.Default() }, exact))
        {
            RequireReplayAgrees(fire, () => fire.Tick(), Parts.Fire);
            RequireReplayAgrees(sand, () => sand.Tick(), Parts.Sand);
            RequireReplayAgrees(water, () => water.Tick(), Parts.Water);
        }
    }

    public static void BoatsAndBodiesAreAddedAtRunTime()
    {
        using (var water = new WaterSimulator(device, new WaterBody[0]))
        using (var mesh = new SurfaceMesh())
        {
            WaterBody pool = WaterBody.Default();
            pool.Size = new Float2 { X = 16, Y = 16 };
            water.QueueNewBody(0, pool);
            Floater tub = Floater.Default();
            tub.Motion.Position.Y = -3;
            water.Queue(tub, new[] { new Hull { WallThickness = 0.02f } });
            var reef = new Hull { Shape = HullShape.Mesh, Triangles = new uint[] { 0, 2, 1 } };
            reef.Points = new[] { new Float3 { X = 5 }, new Float3 { X = 7 }, new Float3 { Z = 7 } };
            water.Queue(WaterSolid.Default(), reef);
            water.Tick();

            Hull[] hulls;
            Equal(water.FloaterAt(0, out hulls).Flooded > 0, true);
            Equal(hulls[0].WallThickness, 0.02f);
            water.SolidAt(0, out reef);
            Equal(reef.Triangles[1], 2U);
            Equal(mesh.Update(water, SurfaceMeshSettings.Default()).Vertices[0].Position.X, -8f);

            water.QueueBodyRemoval(0);
            Equal(water.Tick().Events[0].Kind, WaterEventKind.Exited);
            Equal(water.HasBody(0), false);
        }
    }

    public static void ConsequencesLogIsWrittenAndReplayed()
    {
        string path = Path.GetTempFileName();
        using (FireSimulator fire = Lawn())
        using (var consequences = new Consequences(fire))
        using (ReplayRecorder recorder = consequences.CreateRecorder())
        {
            fire.Tick();
            consequences.Tick();
            using (ReplayLog log = recorder.CopyLog())
                log.Write(path);
        }
        using (ReplayLog log = ReplayLog.Read(path))
        {
            File.Delete(path);
            Equal(log.Parts, Parts.Fire | Parts.Consequences);
            Equal(log.Replay(device).Tick, 1UL);
        }
    }

    public static void RendererDrawsSand()
    {
        RenderOptions options = RenderOptions.Default();
        options.Width = 48;
        options.Height = 32;
        options.Quality = RenderQuality.Draft;
        using (SandSimulator sand = SandSimulator.FromScenario(device, "sandbox"))
        using (var renderer = new ImageRenderer(device))
        {
            options.Camera = ImageRenderer.Frame(sand, 48, 32);
            Pixel[] pixels = renderer.Draw(sand, options).Pixels.ToArray();
            Equal(pixels.Length, 48 * 32);
            Equal(pixels.Distinct().Count() > 10, true);
            Equal(renderer.IsFinished(), true);
            Equal(System.Text.Encoding.ASCII.GetString(renderer.EncodePng(), 1, 3), "PNG");
            Throws(() => renderer.Draw(device), "solver is Device");
        }
    }

    public static void LoadAfterAnotherCallThrows() =>
        Throws(() => Native.Load("wildfire.native"), "call Load first");

    public static void DestroyAllDisposesOfEveryObject()
    {
        FireSimulator fire = CreateBurningLawn();
        using (fire.Subscribe(tick => Native.DestroyAll()))
            Throws(() => fire.Tick(), "a listener may not");
        Equal(fire.Info().TickCount, 2UL);

        Native.DestroyAll();
        Equal(fire.LastTick.Cells.Length, 0);
        Throws(() => fire.Tick(), "was destroyed");
        Throws(() => Lawn(), "was destroyed");
        device = new Device();
    }

    private static FireSimulator CreateBurningLawn()
    {
        FireSimulator fire = Lawn();
        fire.RegisterChange(new FireSimChange(LawnCentre, AddHeat: 15));
        fire.Tick();
        return fire;
    }

    private static int PackTexel(VisualTexel texel) =>
        texel.Fire | texel.Smoke << 8 | texel.Ash << 16 | texel.Visibility << 24;

    private static void RequireReplayAgrees<TTick>(Solver<TTick> solver, Action tick, Parts part)
        where TTick : struct
    {
        using (ReplayRecorder recorder = solver.CreateRecorder("test"))
        {
            for (int count = 0; count < 5; ++count)
                tick();
            using (ReplayLog recorded = recorder.CopyLog())
            using (ReplayLog decoded = ReplayLog.Decode(recorded.Encode()))
            {
                ReplayResult result = decoded.Replay(device);
                Equal(decoded.Parts, part);
                Equal(result.DifferingPart, default(Parts));
                Equal(result.Digest, solver.Digest());
            }
        }
    }
}
