// The scene and calls of bench/api/fire_calls.cpp, through C#.
using System;
using System.Linq;
using Wildfire;

internal static partial class Api
{
    private const int ReadBoxCellCount = 16 * 16 * 8;

    private static readonly GridBox ReadBox =
        new GridBox(new GridPosition(), new GridSize(16, 16, 8));

    private static void TimeFire(GridSize size, Save start)
    {
        FireSettings settings = FireSettings.Default();
        settings.HasWorldOrigin = true;
        ScenarioSettings scenario = MakeScenario(size);
        using (var fire = FireSimulator.FromScenario(device, "valley", scenario, settings))
        {
            tick = () => _ = fire.Info().TicksInFlight > 0 ? fire.Wait() : fire.Tick();
            RunTicks(100);
            fire.SaveTo(start);
            reset = () => fire.RestoreSave(start);
            var random = new Random(1);
            uint[] cells = Enumerable.Range(0, 1000)
                .Select(_ => (uint)random.Next(size.Width * size.Height * size.Depth)).ToArray();
            TimeFireReads(fire, cells);
            TimeFireObservers(fire);
            Time("fire.poll", () => fire.Poll(), () => fire.Submit());
            Time("fire.memory", () => fire.GetMemory());
            Time("fire.load", () => FireSimulator.Load(device, start).Dispose());
            TimeSubscriptions("fire", fire, fire.SubscribeToRestores);
            TimeSaves("fire", fire, start, fire.RestoreSave);
            TimeCheckpoints("fire", fire.CreateCheckpoint, fire.RestoreCheckpoint);
            TimeRestore("fire.restoreWithChanges", new Func<Checkpoint>[] { fire.CreateCheckpoint },
                checkpoint => fire.RestoreCheckpointWithChanges(checkpoint));
            // Last, since a restore keeps the offset in storage that a move by one cell leaves.
            TimeFireInputs(fire, cells);
            TimeWithTick("fire.watch", () => fire.Watch(cells));
        }
    }

    private static void TimeFireInputs(FireSimulator fire, uint[] cells)
    {
        Action<int> queueSingly = count =>
        {
            for (int index = 0; index < count; ++index)
                fire.Queue(new FireChange { Cell = cells[index % cells.Length], AddFuel = 1 });
        };
        FireRules rules = FireRules.Preset("wildfire");
        var layout = new WindFieldLayout { Width = 16, Height = 16, Spacing = 64 };
        var winds = new Float2[256];
        var air = new ushort[ReadBoxCellCount];
        int originX = 0;
        TimeWithTick("fire.queue", () => queueSingly(cells.Length));
        TimeWithTick("fire.queueWind", () => fire.QueueWind(0.5f, 0));
        TimeWithTick("fire.queueRules", () => fire.QueueRules(rules));
        TimeWithTick("fire.queueWindField", () => fire.QueueWindField(layout, winds));
        TimeWithTick("fire.queueBox", () => fire.QueueBox(ReadBox, air));
        TimeWithTick("fire.moveByOneCell",
            () => fire.QueueWindowMove(new GridPosition(originX = 1 - originX, 0, 0)));
        originX = 0;
        TimeWithTick("fire.moveByOneTile",
            () => fire.QueueWindowMove(new GridPosition(originX = 16 - originX, 0, 0)));
        Time("fire.submit100000", () => fire.Submit(), () => queueSingly(100000));
        Time("fire.submit", () => fire.Submit());
    }

    private static void TimeFireReads(FireSimulator fire, uint[] cells)
    {
        var samples = new FireSample[cells.Length];
        var words = new ushort[ReadBoxCellCount];
        var materials = new uint[ReadBoxCellCount];
        var bindings = new VertexBinding[1000];
        var vertexFires = new VertexFire[bindings.Length];
        Time("fire.query", () => fire.Query(cells, samples));
        Time("fire.cells", () => fire.ReadCells(words, ReadBox));
        Time("fire.transport", () => fire.ReadTransport(words, ReadBox));
        Time("fire.materials", () => fire.ReadMaterials(materials, ReadBox));
        Time("fire.readBoxes", () => fire.ReadBoxes(ReadBox));
        Time("fire.sampleVertices", () => fire.SampleVertices(bindings, vertexFires));
        Time("fire.findBurntOutCells", () => fire.FindBurntOutCells());
        Time("fire.counts", () => fire.Counts());
        Time("fire.computeTileDigests", () => fire.ComputeTileDigests());
        Time("fire.getProperties", () =>
        {
            fire.Info();
            fire.GetWorldOrigin();
            fire.GetRules();
            fire.GetTickChanges();
            fire.GetFireMaterials().Dispose();
        });
    }

    private static void TimeFireObservers(FireSimulator fire)
    {
        var texels = new VisualTexel[ReadBoxCellCount];
        using (var field = new VisualField(fire))
        {
            Time("fire.visualField", (Action)field.Update + (() => field.Changes()));
            TimeWithTick("fire.pollVisualField", () => field.Poll());
            Time("fire.readVisualField", () => field.Read(texels, ReadBox));
        }
        using (var tracker = new RegionTracker(fire))
        {
            Time("fire.regions", () => tracker.Update());
            TimeWithTick("fire.pollRegions", () => tracker.Poll());
        }
    }
}
