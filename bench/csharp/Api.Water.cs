// The scenes and calls of bench/api/water_calls.cpp, through C#.
using System;
using System.Collections.Generic;
using System.Linq;
using Wildfire;

internal static partial class Api
{
    private static WaterSimulator CreateExactWater(params WaterBody[] bodies)
    {
        WaterSettings settings = WaterSettings.Default();
        settings.Exact = true;
        return new WaterSimulator(device, bodies, settings);
    }

    private static WaterSimulator CreateLakes(GridSize size, List<FloaterMove> moves)
    {
        WaterBody[] lakes = Enumerable.Range(0, size.Height).Select(index =>
        {
            WaterBody lake = WaterBody.Default();
            lake.Size = new Float2(64, 64);
            lake.Depth = 8;
            lake.Quality = WaterQuality.Low;
            lake.Transform.Position = new Float3(70 * index, 0, 0);
            return lake;
        }).ToArray();
        WaterSimulator water = CreateExactWater(lakes);
        var random = new Random(1);
        for (uint id = 0; id < size.Depth; ++id)
        {
            Floater box = Floater.Default();
            box.Id = id;
            box.Density = 0.5f;
            int x = 70 * random.Next(size.Height) + random.Next(-30, 30);
            box.Motion.Position = new Float3(x, 0, random.Next(-30, 30));
            water.Queue(box, new[] { new Hull() });
            moves.Add(new FloaterMove { Id = id, Motion = box.Motion });
        }
        return water;
    }

    private static void TimeFlow(GridSize size, Save start)
    {
        using (WaterSimulator water = CreateExactWater())
        {
            FlowingWater flow = FlowingWater.Default();
            flow.Columns = size.Width;
            flow.Rows = size.Height;
            FlowEdit edit = FlowEdit.Default();
            edit.Rect = new FlowRect(32, 32, 64, 64);
            var tile = new FlowRect(64, 64, 32, 32);
            FlowSource[] springs = { new FlowSource { Rect = tile, Rate = 50 } };
            water.Queue(flow);
            water.Queue(edit, level: new[] { 1f });
            water.QueueSources(0, springs);
            tick = () => water.Tick();
            RunTicks(30);
            water.SaveTo(start);
            reset = () => water.RestoreSave(start);
            TimeFlowInputs(water, springs);
            var cells = new FlowCell[1024];
            var tiles = new FlowRect[size.Width * size.Height / 1024];
            ulong revision = 0;
            Time("flow.read", () => water.ReadFlow(0, tile, cells));
            Time("flow.findChanges", () => water.FindFlowChanges(0, ref revision, tiles));
            Time("flow.getTotals", () => water.GetFlowTotals(0));
            Time("flow.getProperties", () =>
            {
                water.ListFlows();
                water.GetFlowSettings(0);
                water.ListFlowSources(0);
                water.GetFlowGroundRevision(0);
            });
            using (var field = new HeightField(water, body: 65536))
                Time("flow.heightField", (Action)(() => field.Update()) + (() => field.Changes()));
            TimeCheckpoints("flow", water.CreateCheckpoint, water.RestoreCheckpoint);
        }
    }

    private static void TimeFlowInputs(WaterSimulator water, FlowSource[] springs)
    {
        FlowingWater other = FlowingWater.Default();
        other.Id = 1;
        FlowEdit edit = FlowEdit.Default();
        FlowPour pour = FlowPour.Default();
        edit.Rect = pour.Rect = springs[0].Rect;
        float[] ground = { -1 };
        Action queueFlow = () => water.Queue(other);
        TimeWithTick("flow.queueFlow", queueFlow);
        TimeWithTick("flow.queueRemoval", () => water.QueueFlowRemoval(1), queueFlow + tick);
        TimeWithTick("flow.queueEdit", () => water.Queue(edit, ground));
        TimeWithTick("flow.queuePour", () => water.Queue(pour));
        TimeWithTick("flow.queueSettings",
            () => water.QueueFlowSettings(0, FlowSettings.Default()));
        TimeWithTick("flow.queueRain", () => water.QueueRain(0, 10));
        TimeWithTick("flow.queueSources", () => water.QueueSources(0, springs));
    }

    private static void TimeBodyCalls(WaterSimulator water)
    {
        WaterBody pond = WaterBody.Default();
        pond.Quality = WaterQuality.Low;
        pond.Transform.Position = new Float3(0, 0, 500);
        Action queueNewBody = () => water.QueueNewBody(8, pond);
        TimeWithTick("water.queueNewBody", queueNewBody);
        TimeWithTick("water.queueBodyRemoval", () => water.QueueBodyRemoval(8),
            queueNewBody + tick);
        using (var mesh = new SurfaceMesh())
        {
            SurfaceMeshSettings settings = SurfaceMeshSettings.Default();
            settings.Eye = new Float3(0, 20, 0);
            Time("water.displacedMesh", () => mesh.Update(water, settings));
            settings.Displaced = false;
            Time("water.restMesh", () => mesh.Update(water, settings));
        }
    }

    private static void TimeWater(GridSize size, Save start)
    {
        var moveList = new List<FloaterMove>();
        using (WaterSimulator water = CreateLakes(size, moveList))
        {
            tick = () => _ = water.Info().TicksInFlight > 0 ? water.Wait() : water.Tick();
            RunTicks(30);
            water.SaveTo(start);
            reset = () => water.RestoreSave(start);
            FloaterMove[] moves = moveList.ToArray();
            Hull[] hulls = { new Hull() };
            var heights = new int[size.Width * size.Width];
            Action queueFloater = () => water.Queue(Floater.Default(), hulls);
            TimeWithTick("water.queueAll", () => water.Queue(moves));
            TimeWithTick("water.queueFloater", queueFloater);
            TimeWithTick("water.queueRemoval", () => water.QueueRemoval(WaterThing.Floater, 0),
                queueFloater + tick);
            TimeWithTick("water.queueSolid", () => water.Queue(WaterSolid.Default(), hulls[0]));
            TimeWithTick("water.queueEmitter", () => water.Queue(WaterEmitter.Default()));
            TimeWithTick("water.queueSplash", () => water.Queue(Splash.Default()));
            TimeWithTick("water.queueCamera", () => water.QueueCamera(new Float3()));
            TimeWithTick("water.queueBody", () => water.QueueBody(0, water.Body(0)));
            TimeBodyCalls(water);
            Time("water.query", () => water.Sample(new WaterProbe()));
            Time("water.field", () => water.ReadHeights(0, heights));
            using (var field = new HeightField(water))
            {
                var texels = new HeightTexel[field.Size.Width * field.Size.Height];
                Time("water.heightField", (Action)(() => field.Update()) + (() => field.Changes()));
                TimeWithTick("water.pollHeightField", () => field.Poll());
                Time("water.readHeightField", () => field.Read(texels));
            }
            Time("water.submit", () => water.Submit());
            Time("water.poll", () => water.Poll(), () => water.Submit());
            Time("water.memory", () => water.GetMemory());
            Time("water.load", () => WaterSimulator.Load(device, start).Dispose());
            TimeSubscriptions("water", water, water.SubscribeToRestores);
            Time("water.getProperties", () =>
            {
                water.Info();
                water.Body(0);
                water.HasBody(0);
                water.FloaterAt(0, out _);
            });
            TimeSaves("water", water, start, water.RestoreSave);
            TimeCheckpoints("water", water.CreateCheckpoint, water.RestoreCheckpoint);
            TimeWithTick("water.watch", () => water.Watch(new WaterProbe[100]));
        }
    }
}
