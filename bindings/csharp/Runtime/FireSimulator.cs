using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>Fire, smoke, steam and ash on a 3D grid.</summary>
    public sealed unsafe partial class FireSimulator : Solver<FireTick>, IGpuFireSimulator
    {
        private readonly DeltaList deltas = new DeltaList();

        /// <summary>The default settings, with a value for each cell, or none for air.</summary>
        public FireSimulator(Device device, int width, int height, int depth, ushort[] cells = null)
            : this(device, SettingsFor(new GridSize(width, height, depth)), cells) { }

        /// <param name="settings">Start from FireSettings.Default().</param>
        public FireSimulator(Device device, FireSettings settings, ushort[] cells = null,
            uint[] materials = null, FireRules? rules = null)
            : this(Create(device, settings, cells, materials, rules)) { }

        internal FireSimulator(ulong id) : base(id, Native.wfFireDestroy)
        {
            GridSize size = Info().Size;
            Width = size.Width;
            Height = size.Height;
            Depth = size.Depth;
        }

        public int Width { get; }
        public int Height { get; }
        public int Depth { get; }

        /// <summary>All of the tick that was last collected, its smoke and ash included.</summary>
        public FireTick LastTick { get; private set; }

        /// <summary>
        /// A built-in scenario, already lit. Ignores the settings' size, seed and wind.
        /// </summary>
        public static FireSimulator FromScenario(Device device, string name,
            ScenarioSettings? scenario = null, FireSettings? settings = null,
            FireRules? rules = null)
        {
            ScenarioSettings changes = scenario ?? ScenarioSettings.Default();
            FireSettings chosen = settings ?? FireSettings.Default();
            FireRules chosenRules = rules.GetValueOrDefault();
            chosen._rules = rules.HasValue ? &chosenRules : null;
            ulong id;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfFireCreateScenario(device.Id, text, &changes, &chosen, &id));
            return new FireSimulator(id);
        }

        /// <summary>Uses the settings as FromScenario does. Null rules are the level's.</summary>
        public static FireSimulator FromLevel(Device device, FireLevel level,
            FireSettings? settings = null, FireRules? rules = null)
        {
            FireSettings chosen = settings ?? FireSettings.Default();
            FireRules chosenRules = rules.GetValueOrDefault();
            chosen._rules = rules.HasValue ? &chosenRules : null;
            ulong id;
            Native.Check(Native.wfFireCreateFromLevel(device.Id, level.Id, &chosen, &id));
            return new FireSimulator(id);
        }

        public static FireSimulator Load(Device device, Save save)
        {
            ulong id;
            Native.Check(Native.wfFireLoad(device.Id, save.Id, &id));
            return new FireSimulator(id);
        }

        public override void SaveTo(Save save) => Native.Check(Native.wfFireSave(Id, save.Id));

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfFireDigest(Id, &digest));
            return digest;
        }

        /// <summary>In bytes.</summary>
        public FireMemory GetMemory()
        {
            FireMemory memory = FireMemory.Sized;
            Native.Check(Native.wfFireGetMemory(Id, &memory));
            return memory;
        }

        public FireInfo Info()
        {
            FireInfo info = FireInfo.Sized;
            Native.Check(Native.wfFireInfo(Id, &info));
            return info;
        }

        /// <summary>x runs east, y north and z up.</summary>
        public int Index(int x, int y, int z)
        {
            if ((uint)x >= Width || (uint)y >= Height || (uint)z >= Depth)
            {
                throw new WildfireException(ErrorCode.InvalidArgument,
                    $"{x},{y},{z} is outside the grid of {Width}x{Height}x{Depth}");
            }
            return x + Width * (y + Height * z);
        }

        public void RegisterChange(FireSimChange change) => Queue(change.ToNative());

        /// <summary>A change that may also touch ash, smoke and materials.</summary>
        public void Queue(FireChange change, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfFireQueue(Id, &change, Native.Count(1), &when));

        /// <summary>Queues all of the changes or none.</summary>
        public void Queue(ReadOnlySpan<FireChange> changes, Schedule when = default(Schedule))
        {
            fixed (FireChange* first = &MemoryMarshal.GetReference(changes))
                Native.Check(Native.wfFireQueue(Id, first, Native.Count(changes.Length), &when));
        }

        public void QueueWind(float x, float y, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfFireQueueWind(Id, x, y, &when));

        /// <summary>Replaces the local winds: one for each sample, at x + y * width.</summary>
        public void QueueWindField(WindFieldLayout layout, ReadOnlySpan<Float2> winds,
            Schedule when = default(Schedule))
        {
            fixed (Float2* first = &MemoryMarshal.GetReference(winds))
            {
                var windField = new WindField
                {
                    Layout = layout,
                    _winds = first,
                    _windCount = Native.Count(winds.Length),
                };
                Native.Check(Native.wfFireQueueWindField(Id, &windField, &when));
            }
        }

        public void QueueRules(FireRules rules, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfFireQueueRules(Id, &rules, &when));

        public IDisposable Subscribe(IFireSimListener listener)
        {
            if (listener == null)
                throw new ArgumentNullException(nameof(listener));
            return Subscribe(tick => listener.OnFireSimDeltas(tick.Cells));
        }

        /// <summary>Applies the changes that are due, steps, and calls the listeners.</summary>
        public GpuFireStepResult Tick()
        {
            ThrowIfInListener();
            FireTick* tick;
            return Collect(Native.wfFireTick(Id, &tick), tick).Value;
        }

        /// <summary>Submits ticks without waiting.</summary>
        public void Submit(int ticks = 1)
        {
            ThrowIfInListener();
            Native.Check(Native.wfFireSubmit(Id, ticks));
        }

        /// <summary>Collects the oldest tick in flight, if it has finished. Never waits.</summary>
        public GpuFireStepResult? Poll()
        {
            ThrowIfInListener();
            FireTick* tick;
            return Collect(Native.wfFirePoll(Id, &tick), tick);
        }

        public GpuFireStepResult Wait()
        {
            ThrowIfInListener();
            FireTick* tick;
            return Collect(Native.wfFireWait(Id, &tick), tick).Value;
        }

        /// <summary>
        /// The indices of the cells whose last fuel the fire consumed in the tick just collected.
        /// Cells that a change emptied, removed or replaced are left out. The next call reuses it.
        /// </summary>
        public ReadOnlySpan<int> FindBurntOutCells()
        {
            uint* indices;
            UIntPtr count;
            Native.Check(Native.wfFireFindBurntOutCells(Id, &indices, &count));
            return new ReadOnlySpan<int>(indices, (int)count);
        }

        /// <summary>Those of the tick just collected, in order. The next call reuses it.</summary>
        public ReadOnlySpan<FireChange> GetTickChanges()
        {
            FireChange* changes;
            UIntPtr count;
            Native.Check(Native.wfFireGetTickChanges(Id, &changes, &count));
            return new ReadOnlySpan<FireChange>(changes, (int)count);
        }

        /// <summary>As of the last tick submitted.</summary>
        public FireRules GetRules()
        {
            FireRules rules;
            Native.Check(Native.wfFireGetRules(Id, &rules, (UIntPtr)sizeof(FireRules)));
            return rules;
        }

        /// <summary>The fire's table, as after a load. Dispose of it.</summary>
        public FireMaterials GetFireMaterials()
        {
            ulong id;
            Native.Check(Native.wfFireGetFireMaterials(Id, &id));
            return new FireMaterials(id);
        }

        /// <summary>Every tick submitted from now on reports these cells.</summary>
        public void Watch(params uint[] indices)
        {
            fixed (uint* first = indices)
                Native.Check(Native.wfFireWatch(Id, first, Native.Count(indices)));
        }

        /// <summary>Like the reads below, it waits for the device.</summary>
        public FireSample Sample(int index)
        {
            uint cell = unchecked((uint)index);
            FireSample sample;
            Native.Check(Native.wfFireQuery(Id, &cell, Native.Count(1), &sample, Native.Count(1)));
            return sample;
        }

        public ushort[] Cells() => Native.ReadAll<ushort>((buffer, capacity, count) =>
            Native.wfFireCells(Id, null, (ushort*)buffer, capacity, count));

        public ushort[] Transport() => Native.ReadAll<ushort>((buffer, capacity, count) =>
            Native.wfFireTransport(Id, null, (ushort*)buffer, capacity, count));

        public uint[] Materials() => Native.ReadAll<uint>((buffer, capacity, count) =>
            Native.wfFireMaterials(Id, null, (uint*)buffer, capacity, count));

        /// <summary>Like the next two, it reads a box with x varying fastest.</summary>
        public void ReadCells(Span<ushort> values, GridBox box)
        {
            fixed (ushort* first = &MemoryMarshal.GetReference(values))
                Native.Check(Native.wfFireCells(Id, &box, first, Native.Count(values.Length), null));
        }

        public void ReadTransport(Span<ushort> values, GridBox box)
        {
            fixed (ushort* first = &MemoryMarshal.GetReference(values))
                Native.Check(Native.wfFireTransport(Id, &box, first, Native.Count(values.Length), null));
        }

        public void ReadMaterials(Span<uint> values, GridBox box)
        {
            fixed (uint* first = &MemoryMarshal.GetReference(values))
                Native.Check(Native.wfFireMaterials(Id, &box, first, Native.Count(values.Length), null));
        }

        /// <summary>Fills a sample for each index, in one readback.</summary>
        public void Query(ReadOnlySpan<uint> indices, Span<FireSample> samples)
        {
            fixed (uint* firstIndex = &MemoryMarshal.GetReference(indices))
            fixed (FireSample* firstSample = &MemoryMarshal.GetReference(samples))
            {
                Native.Check(Native.wfFireQuery(Id, firstIndex, Native.Count(indices.Length),
                    firstSample, Native.Count(samples.Length)));
            }
        }

        public FireCounts Counts()
        {
            FireCounts counts = FireCounts.Sized;
            Native.Check(Native.wfFireCounts(Id, &counts));
            return counts;
        }

        public override void Dispose()
        {
            base.Dispose();
            Forget();
        }

        private static FireSettings SettingsFor(GridSize size)
        {
            FireSettings settings = FireSettings.Default();
            settings.Size = size;
            return settings;
        }

        private static ulong Create(Device device, FireSettings settings, ushort[] cells,
            uint[] materials, FireRules? rules)
        {
            if (cells != null && materials != null && cells.Length != materials.Length)
            {
                throw new WildfireException(ErrorCode.InvalidArgument,
                    $"there are {cells.Length} cells, but {materials.Length} materials");
            }
            FireRules chosen = rules ?? FireRules.Preset("wildfire");
            ulong id;
            using (var pins = new Pins())
            {
                settings._rules = &chosen;
                settings._cells = (ushort*)pins.Of(cells);
                settings._materials = (uint*)pins.Of(materials);
                settings._cellCount = Native.Count((Array)cells ?? materials);
                Native.Check(Native.wfFireCreate(device.Id, &settings, &id));
            }
            return id;
        }

        private void Forget()
        {
            LastTick = default(FireTick);
            deltas.PointAt(null, 0);
        }

        private GpuFireStepResult? Collect(ErrorCode code, FireTick* tick)
        {
            Forget();
            Native.Check(code);
            if (tick == null)
                return null;
            LastTick = *tick;
            deltas.PointAt(tick->_cells, (int)tick->_cellCount);
            return new GpuFireStepResult(deltas, unchecked((uint)Notify(*tick).Tick));
        }
    }

    public unsafe partial struct FireRules
    {
        /// <summary>"wildfire", "natural", "classic" or "outline".</summary>
        public static FireRules Preset(string name)
        {
            FireRules rules;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfDefaultFireRules(text, &rules, (UIntPtr)sizeof(FireRules)));
            return rules;
        }
    }
}
