using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    // Box writes and reads, window moves and checkpoints.
    public sealed unsafe partial class FireSimulator
    {
        /// <summary>As of the last tick submitted. Throws if the fire has none.</summary>
        public GridPosition GetWorldOrigin()
        {
            GridPosition worldOrigin;
            Native.Check(Native.wfFireWorldOrigin(Id, &worldOrigin));
            return worldOrigin;
        }

        /// <summary>
        /// Queues a write to a box, in order with the changes. Each span has a value for every
        /// cell, with x varying fastest, or is empty for no change.
        /// </summary>
        public void QueueBox(GridBox box, ReadOnlySpan<ushort> cells,
            ReadOnlySpan<uint> materials = default(ReadOnlySpan<uint>),
            ReadOnlySpan<ushort> transport = default(ReadOnlySpan<ushort>),
            Schedule when = default(Schedule), BoxDeltas deltas = BoxDeltas.Omit)
        {
            fixed (ushort* firstCell = &MemoryMarshal.GetReference(cells))
            fixed (uint* firstMaterial = &MemoryMarshal.GetReference(materials))
            fixed (ushort* firstTransport = &MemoryMarshal.GetReference(transport))
            {
                var values = new FireBox
                {
                    Box = box,
                    _cells = firstCell,
                    _cellCount = Native.Count(cells.Length),
                    _materials = firstMaterial,
                    _materialCount = Native.Count(materials.Length),
                    _transport = firstTransport,
                    _transportCount = Native.Count(transport.Length),
                };
                Native.Check(Native.wfFireQueueBox(Id, &values, deltas, &when));
            }
        }

        /// <summary>
        /// Queues a new world origin; later changes refer to the new window. The cells that enter
        /// are air, and FireTick.Departed has those that leave.
        /// </summary>
        public void QueueWindowMove(GridPosition worldOrigin, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfFireQueueWindowMove(Id, &worldOrigin, &when));

        /// <summary>Waits, and reads in one readback. The next call reuses the result.</summary>
        public ReadOnlySpan<FireBox> ReadBoxes(params GridBox[] boxes)
        {
            FireBox* values;
            UIntPtr count = Native.Count(boxes);
            fixed (GridBox* first = boxes)
                Native.Check(Native.wfFireReadBoxes(Id, first, count, &values));
            return new ReadOnlySpan<FireBox>(values, (int)count);
        }

        /// <summary>Keeps the state after the last tick submitted. It does not wait.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfFireCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>In place, and the checkpoint stays valid. No tick may be in flight.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfFireRestoreCheckpoint(Id, checkpoint.Id));
        }

        /// <summary>The listener runs after each restore. It may read and queue.</summary>
        public IDisposable SubscribeToRestores(Action<RestoreEvent> listener) =>
            RestoreSubscription.Create(Native.wfFireSubscribeToRestores, Id, listener);

        /// <summary>Also returns the cells that it changed. The next call reuses them.</summary>
        public ReadOnlySpan<RestoredCell> RestoreCheckpointWithChanges(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            RestoredCell* cells;
            UIntPtr count;
            RestoreSubscription.CheckRestore(
                Native.wfFireRestoreCheckpointWithChanges(Id, checkpoint.Id, &cells, &count));
            return new ReadOnlySpan<RestoredCell>(cells, (int)count);
        }

        /// <summary>Loads the save's fire in place. Its size must be this one's.</summary>
        public void RestoreSave(Save save)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfFireRestoreSave(Id, save.Id));
        }

        /// <summary>To find where two fires with unequal digests differ.</summary>
        public TileDigest[] ComputeTileDigests()
        {
            // A call that only asks for the count would compute every digest too.
            GridSize size = Info().Size;
            var digests = new TileDigest[
                (size.Width + 15) / 16 * ((size.Height + 7) / 8) * ((size.Depth + 3) / 4)];
            UIntPtr count;
            fixed (TileDigest* buffer = digests)
                Native.Check(
                    Native.wfFireComputeTileDigests(Id, buffer, (UIntPtr)digests.Length, &count));
            return digests;
        }
    }

    public partial struct GridBox
    {
        public GridBox(GridPosition origin, GridSize size)
        {
            Origin = origin;
            Size = size;
        }
    }
}
