using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    // Water that flows over a height map.
    public sealed unsafe partial class WaterSimulator
    {
        /// <summary>Adds flowing water, or replaces that with its id. It is flat and dry: queue its
        /// ground, settings and sources after it, for the same tick.</summary>
        public void Queue(FlowingWater flow, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueFlow(Id, &flow, &when));

        public void QueueFlowRemoval(uint flow, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueFlowRemoval(Id, flow, &when));

        /// <summary>Each array is null to keep that property, or has one value for the whole
        /// rectangle, or one for each of its cells, row by row.</summary>
        public void Queue(FlowEdit edit, float[] ground = null, float[] level = null,
            float[] contamination = null, Schedule when = default(Schedule))
        {
            fixed (float* firstGround = ground, firstLevel = level,
                firstContamination = contamination)
            {
                edit._ground = firstGround;
                edit._groundCount = Native.Count(ground);
                edit._level = firstLevel;
                edit._levelCount = Native.Count(level);
                edit._contamination = firstContamination;
                edit._contaminationCount = Native.Count(contamination);
                Native.Check(Native.wfWaterQueueFlowEdit(Id, &edit, &when));
            }
        }

        public void Queue(FlowPour pour, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueFlowPour(Id, &pour, &when));

        public void QueueFlowSettings(uint flow, FlowSettings settings,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueFlowSettings(Id, flow, &settings, &when));

        public void QueueRain(uint flow, float millimetresPerHour,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueRain(Id, flow, millimetresPerHour, &when));

        /// <summary>Replaces all of its sources and drains.</summary>
        public void QueueSources(uint flow, FlowSource[] sources, Schedule when = default(Schedule))
        {
            UIntPtr count = Native.Count(sources);
            fixed (FlowSource* first = sources)
                Native.Check(Native.wfWaterQueueSources(Id, flow, first, count, &when));
        }

        /// <summary>By ascending id.</summary>
        public FlowingWater[] ListFlows() => Native.ReadAll<FlowingWater>((buffer, size, count) =>
        {
            if (size != UIntPtr.Zero)
                *(FlowingWater*)buffer = FlowingWater.Sized;
            return Native.wfWaterListFlows(Id, (FlowingWater*)buffer, size, count);
        });

        public FlowSettings GetFlowSettings(uint flow)
        {
            FlowSettings settings = FlowSettings.Sized;
            Native.Check(Native.wfWaterGetFlowSettings(Id, flow, &settings));
            return settings;
        }

        public FlowSource[] ListFlowSources(uint flow) =>
            Native.ReadAll<FlowSource>((buffer, capacity, count) =>
                Native.wfWaterListFlowSources(Id, flow, (FlowSource*)buffer, capacity, count));

        /// <summary>Waits, and reads the cells of the rectangle, row by row.</summary>
        public void ReadFlow(uint flow, FlowRect rect, Span<FlowCell> cells)
        {
            UIntPtr capacity = Native.Count(cells.Length);
            fixed (FlowCell* first = &MemoryMarshal.GetReference(cells))
                Native.Check(Native.wfWaterReadFlow(Id, flow, &rect, first, capacity));
        }

        /// <summary>Lists the tiles that may have changed since the revision, and updates it. A
        /// revision of 0 lists every tile.</summary>
        /// <param name="tiles">Room for one tile for each 32x32 cells always suffices.</param>
        /// <returns>The number of tiles.</returns>
        public int FindFlowChanges(uint flow, ref ulong revision, Span<FlowRect> tiles)
        {
            UIntPtr count;
            UIntPtr capacity = Native.Count(tiles.Length);
            fixed (ulong* cursor = &revision)
            fixed (FlowRect* first = &MemoryMarshal.GetReference(tiles))
                Native.Check(
                    Native.wfWaterFindFlowChanges(Id, flow, cursor, first, capacity, &count));
            return (int)count;
        }

        /// <summary>Waits, and reads every cell.</summary>
        public FlowTotals GetFlowTotals(uint flow)
        {
            FlowTotals totals = FlowTotals.Sized;
            Native.Check(Native.wfWaterGetFlowTotals(Id, flow, &totals));
            return totals;
        }

        /// <summary>It increases whenever the ground may have changed.</summary>
        public ulong GetFlowGroundRevision(uint flow)
        {
            ulong revision;
            Native.Check(Native.wfWaterGetFlowGroundRevision(Id, flow, &revision));
            return revision;
        }
    }

    public unsafe partial struct FlowingWater
    {
        /// <summary>Events, samples and height fields give it this body plus its id.</summary>
        public const uint FirstBody = 1 << 16;
    }

    public unsafe partial struct FlowRect
    {
        public FlowRect(int column, int row, int columns, int rows)
        {
            Column = column;
            Row = row;
            Columns = columns;
            Rows = rows;
        }
    }

    public unsafe partial struct FlowCell
    {
        public const int UnitsPerMetre = 1 << 18;
        public const int FullContamination = 1 << 30;
    }
}
