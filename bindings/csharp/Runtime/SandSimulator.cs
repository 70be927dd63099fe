using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>Powders, liquids and gases on a 2D grid. x runs right and y runs down.</summary>
    public sealed unsafe partial class SandSimulator : Solver<SandTick>
    {
        /// <param name="settings">Start from SandSettings.Default().</param>
        /// <param name="cells">A material for each cell, row by row from the top.</param>
        /// <param name="materials">A set as TOML; null is the standard one.</param>
        public SandSimulator(Device device, SandSettings settings, byte[] cells = null,
            string materials = null) : this(Create(device, settings, cells, materials)) { }

        /// <summary>A movable window whose first cell is at a position in the world.</summary>
        public SandSimulator(Device device, SandSettings settings, SandPoint worldOrigin,
            byte[] cells = null, string materials = null)
            : this(Create(device, settings, cells, materials, &worldOrigin)) { }

        private SandSimulator(ulong id) : base(id, Native.wfSandDestroy) { }

        /// <summary>A built-in scenario. Uses the settings' boolean options.</summary>
        public static SandSimulator FromScenario(Device device, string name,
            ScenarioSettings? scenario = null, SandSettings? settings = null,
            string materials = null)
        {
            ScenarioSettings changes = scenario ?? ScenarioSettings.Default();
            SandSettings chosen = settings ?? SandSettings.Default();
            ulong id;
            using (var pins = new Pins())
            {
                chosen._materials = pins.Text(materials);
                Native.Check(Native.wfSandCreateScenario(device.Id, pins.Text(name), &changes,
                    &chosen, &id));
            }
            return new SandSimulator(id);
        }

        public static SandSimulator Load(Device device, Save save)
        {
            ulong id;
            Native.Check(Native.wfSandLoad(device.Id, save.Id, &id));
            return new SandSimulator(id);
        }

        public override void SaveTo(Save save) => Native.Check(Native.wfSandSave(Id, save.Id));

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfSandDigest(Id, &digest));
            return digest;
        }

        /// <summary>To find where two solvers with unequal digests differ.</summary>
        public SandTileDigest[] ComputeTileDigests() =>
            Native.ReadAll<SandTileDigest>((buffer, capacity, count) =>
                Native.wfSandComputeTileDigests(Id, (SandTileDigest*)buffer, capacity, count));

        /// <summary>In bytes.</summary>
        public SandMemory GetMemory()
        {
            SandMemory memory = SandMemory.Sized;
            Native.Check(Native.wfSandGetMemory(Id, &memory));
            return memory;
        }

        /// <summary>Those of the tick just collected, in order. The next call reuses it.</summary>
        public ReadOnlySpan<SandStroke> GetTickStrokes()
        {
            SandStroke* strokes;
            UIntPtr count;
            Native.Check(Native.wfSandGetTickStrokes(Id, &strokes, &count));
            return new ReadOnlySpan<SandStroke>(strokes, (int)count);
        }

        /// <summary>The excluded materials of each of those strokes.</summary>
        public ReadOnlySpan<SandIdSet> GetTickFilters()
        {
            SandIdSet* filters;
            UIntPtr count;
            Native.Check(Native.wfSandGetTickFilters(Id, &filters, &count));
            return new ReadOnlySpan<SandIdSet>(filters, (int)count);
        }

        public SandInfo Info()
        {
            SandInfo info = SandInfo.Sized;
            Native.Check(Native.wfSandInfo(Id, &info));
            return info;
        }

        public void Queue(SandStroke stroke, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfSandQueue(Id, &stroke, Native.Count(1), &when));

        /// <summary>Queues all of the strokes or none.</summary>
        public void Queue(ReadOnlySpan<SandStroke> strokes, Schedule when = default(Schedule))
        {
            fixed (SandStroke* first = &MemoryMarshal.GetReference(strokes))
                Native.Check(Native.wfSandQueue(Id, first, Native.Count(strokes.Length), &when));
        }

        /// <summary>The stroke leaves cells of the excluded materials as they are.</summary>
        public void Queue(SandStroke stroke, SandIdSet excluded,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfSandQueueFiltered(Id, &stroke, Native.Count(1), &excluded, &when));

        public void Queue(ReadOnlySpan<SandStroke> strokes, SandIdSet excluded,
            Schedule when = default(Schedule))
        {
            fixed (SandStroke* first = &MemoryMarshal.GetReference(strokes))
            {
                Native.Check(Native.wfSandQueueFiltered(Id, first, Native.Count(strokes.Length),
                    &excluded, &when));
            }
        }

        /// <summary>Writes a material to each cell of a rectangle, row by row.</summary>
        public void QueueRect(SandRect rect, ReadOnlySpan<byte> cells,
            Schedule when = default(Schedule))
        {
            fixed (byte* first = &MemoryMarshal.GetReference(cells))
            {
                Native.Check(
                    Native.wfSandQueueRect(Id, &rect, first, Native.Count(cells.Length), &when));
            }
        }

        /// <summary>The same for whole words, such as those of SandTick.Departed.</summary>
        public void QueueWords(SandRect rect, ReadOnlySpan<ulong> words,
            Schedule when = default(Schedule))
        {
            fixed (ulong* first = &MemoryMarshal.GetReference(words))
            {
                Native.Check(
                    Native.wfSandQueueWords(Id, &rect, first, Native.Count(words.Length), &when));
            }
        }

        /// <summary>Sets temperatures or velocities, or throws cells, after the strokes.</summary>
        public void QueueEffect(SandEffect effect, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfSandQueueEffect(Id, &effect, &when));

        /// <summary>The cells that enter are empty. Several moves in a tick apply as one.</summary>
        public void QueueWindowMove(SandPoint worldOrigin, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfSandQueueWindowMove(Id, &worldOrigin, &when));

        /// <summary>As of the last tick submitted. It throws without a window.</summary>
        public SandPoint GetWorldOrigin()
        {
            SandPoint origin;
            Native.Check(Native.wfSandWorldOrigin(Id, &origin));
            return origin;
        }

        /// <summary>Replaces the set. Cells keep their material by its name.</summary>
        public void QueueMaterials(string toml, Schedule when = default(Schedule))
        {
            fixed (byte* text = Native.Utf8(toml))
                Native.Check(Native.wfSandQueueMaterials(Id, text, &when));
        }

        /// <summary>Applies the changes that are due, steps, and calls the listeners.</summary>
        public SandTick Tick()
        {
            ThrowIfInListener();
            SandTick* tick;
            Native.Check(Native.wfSandTick(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>Submits ticks without waiting.</summary>
        public void Submit(int ticks = 1)
        {
            ThrowIfInListener();
            Native.Check(Native.wfSandSubmit(Id, ticks));
        }

        /// <summary>Collects the oldest tick in flight, if it has finished. Never waits.</summary>
        public SandTick? Poll()
        {
            ThrowIfInListener();
            SandTick* tick;
            Native.Check(Native.wfSandPoll(Id, &tick));
            return tick != null ? Notify(*tick) : (SandTick?)null;
        }

        public SandTick Wait()
        {
            ThrowIfInListener();
            SandTick* tick;
            Native.Check(Native.wfSandWait(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>Keeps the state after the last tick submitted. It does not wait.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfSandCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>In place, and the checkpoint stays valid. No tick may be in flight.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfSandRestoreCheckpoint(Id, checkpoint.Id));
        }

        /// <summary>The listener runs after each restore. It may read and queue.</summary>
        public IDisposable SubscribeToRestores(Action<RestoreEvent> listener) =>
            RestoreSubscription.Create(Native.wfSandSubscribeToRestores, Id, listener);

        /// <summary>Also returns the tiles that it changed. The next call reuses them.</summary>
        public ReadOnlySpan<SandRect> RestoreCheckpointWithChanges(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            SandRect* tiles;
            UIntPtr count;
            RestoreSubscription.CheckRestore(
                Native.wfSandRestoreCheckpointWithChanges(Id, checkpoint.Id, &tiles, &count));
            return new ReadOnlySpan<SandRect>(tiles, (int)count);
        }

        /// <summary>Loads the save's sand in place. Its size must be this one's.</summary>
        public void RestoreSave(Save save)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfSandRestoreSave(Id, save.Id));
        }

        public byte FindMaterial(string name)
        {
            byte id;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfSandFindMaterial(Id, text, &id));
            return id;
        }

        /// <summary>Read its name before the next tick.</summary>
        public SandMaterial Material(byte id)
        {
            SandMaterial material = SandMaterial.Sized;
            Native.Check(Native.wfSandMaterial(Id, id, &material));
            return material;
        }

        /// <summary>Waits, and reads a rectangle, or the whole, row by row.</summary>
        public void ReadCells(Span<byte> cells, SandRect? rect = null)
        {
            SandRect chosen = rect.GetValueOrDefault();
            fixed (byte* first = &MemoryMarshal.GetReference(cells))
            {
                Native.Check(Native.wfSandCells(Id, rect.HasValue ? &chosen : null, first,
                    Native.Count(cells.Length), null));
            }
        }

        /// <summary>The same for whole words.</summary>
        public void ReadWords(Span<ulong> words, SandRect? rect = null)
        {
            SandRect chosen = rect.GetValueOrDefault();
            fixed (ulong* first = &MemoryMarshal.GetReference(words))
            {
                Native.Check(Native.wfSandWords(Id, rect.HasValue ? &chosen : null, first,
                    Native.Count(words.Length), null));
            }
        }

        /// <summary>The same for temperatures, in Celsius.</summary>
        public void ReadTemperatures(Span<float> temperatures, SandRect? rect = null)
        {
            SandRect chosen = rect.GetValueOrDefault();
            fixed (float* first = &MemoryMarshal.GetReference(temperatures))
            {
                Native.Check(Native.wfSandTemperatures(Id, rect.HasValue ? &chosen : null, first,
                    Native.Count(temperatures.Length), null));
            }
        }

        /// <summary>The same for velocities.</summary>
        public void ReadVelocities(Span<SandVelocity> velocities, SandRect? rect = null)
        {
            SandRect chosen = rect.GetValueOrDefault();
            fixed (SandVelocity* first = &MemoryMarshal.GetReference(velocities))
            {
                Native.Check(Native.wfSandVelocities(Id, rect.HasValue ? &chosen : null, first,
                    Native.Count(velocities.Length), null));
            }
        }

        /// <summary>One readback. Use the result before the next read or tick.</summary>
        public ReadOnlySpan<SandRectCells> ReadRects(ReadOnlySpan<SandRect> rects)
        {
            SandRectCells* results;
            fixed (SandRect* first = &MemoryMarshal.GetReference(rects))
            {
                Native.Check(
                    Native.wfSandReadRects(Id, first, Native.Count(rects.Length), &results));
            }
            return new ReadOnlySpan<SandRectCells>(results, rects.Length);
        }

        /// <summary>The same for a set of tiles, such as SandTick.ChangedTiles.</summary>
        public ReadOnlySpan<SandRectCells> ReadTiles(ReadOnlySpan<uint> tileBits)
        {
            SandRectCells* results;
            UIntPtr count;
            fixed (uint* first = &MemoryMarshal.GetReference(tileBits))
            {
                Native.Check(Native.wfSandReadTiles(Id, first, Native.Count(tileBits.Length),
                    &results, &count));
            }
            return new ReadOnlySpan<SandRectCells>(results, (int)count);
        }

        /// <summary>How many cells hold each material. It waits for the device.</summary>
        public ulong[] Counts() => Native.ReadAll<ulong>((buffer, capacity, count) =>
            Native.wfSandCounts(Id, (ulong*)buffer, capacity, count));

        private static ulong Create(Device device, SandSettings settings, byte[] cells,
            string materials, SandPoint* worldOrigin = null)
        {
            ulong id;
            using (var pins = new Pins())
            {
                settings._worldOrigin = worldOrigin;
                settings._materials = pins.Text(materials);
                settings._cells = (byte*)pins.Of(cells);
                settings._cellCount = Native.Count(cells);
                Native.Check(Native.wfSandCreate(device.Id, &settings, &id));
            }
            return id;
        }
    }

    public unsafe partial struct SandIdSet
    {
        public static SandIdSet Of(params byte[] ids)
        {
            var set = new SandIdSet();
            foreach (byte id in ids)
                ((uint*)&set)[id / 32] |= 1u << (id % 32);
            return set;
        }

        public static SandIdSet operator ~(SandIdSet set)
        {
            for (int word = 0; word < sizeof(SandIdSet) / sizeof(uint); ++word)
                ((uint*)&set)[word] ^= uint.MaxValue;
            return set;
        }
    }

    public partial struct SandStroke
    {
        /// <summary>A full, round stroke of one point.</summary>
        public static SandStroke Dab(byte material, int x, int y, int radius = 0) => new SandStroke
        {
            Material = material,
            FromX = x,
            FromY = y,
            ToX = x,
            ToY = y,
            Radius = radius,
            Percent = 100,
        };
    }
}
