// Flowing water.
using System.Linq;
using Wildfire;

internal static partial class BindingTest
{
    public static void FlowingWaterRunsFromASourceIntoATrench()
    {
        using (var water = new WaterSimulator(device, new WaterBody[0]))
        {
            FlowingWater flow = FlowingWater.Default();
            flow.Columns = 8;
            flow.Rows = 1;
            water.Queue(flow);
            FlowEdit trench = FlowEdit.Default();
            trench.Rect = new FlowRect(2, 0, 1, 1);
            water.Queue(trench, ground: new[] { -1f });
            FlowSettings settings = FlowSettings.Default();
            settings.Roughness = 0.01f;
            water.QueueFlowSettings(0, settings);
            var source = new FlowSource { Rect = new FlowRect(0, 0, 1, 1), Rate = 0.1f };
            water.QueueSources(0, new[] { source });
            water.Queue(FlowPour.Default(), new Schedule { Tick = 500 });
            water.QueueRain(0, 0);
            for (int tick = 0; tick < 240; ++tick)
                water.Tick();

            var cells = new FlowCell[8];
            water.ReadFlow(0, new FlowRect(0, 0, 8, 1), cells);
            Equal(cells[2].Depth > cells[0].Depth, true);
            Equal(cells[3].Depth, 0);
            Equal(water.GetFlowTotals(0).VolumeIn, (ulong)cells.Sum(cell => cell.Depth));
            ulong revision = 0;
            Equal(water.FindFlowChanges(0, ref revision, new FlowRect[1]), 1);
            Equal(revision > water.GetFlowGroundRevision(0), true);
            Equal(water.ListFlows().Single().Columns, 8);
            Equal(water.GetFlowSettings(0).Roughness, 0.01f);
            Equal(water.ListFlowSources(0).Single().Rate, 0.1f);
            water.QueueFlowRemoval(0);
            water.Tick();
            Equal(water.ListFlows().Length, 0);
        }
    }
}
