using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>Water with buoyancy, for any physics engine. A tick is 1/60 s.</summary>
    public sealed unsafe partial class WaterSimulator : Solver<WaterTick>
    {
        /// <param name="bodies">Start each from WaterBody.Default().</param>
        public WaterSimulator(Device device, WaterBody[] bodies, WaterSettings? settings = null)
            : this(Create(device, bodies, settings ?? WaterSettings.Default())) { }

        internal WaterSimulator(ulong id) : base(id, Native.wfWaterDestroy) { }

        public static WaterSimulator FromScn(Device device, string text,
            WaterSettings? settings = null)
        {
            WaterSettings chosen = settings ?? WaterSettings.Default();
            ulong id;
            fixed (byte* scn = Native.Utf8(text))
                Native.Check(Native.wfWaterCreateFromScn(device.Id, scn, &chosen, &id));
            return new WaterSimulator(id);
        }

        /// <summary>Scenes that root_of names are found relative to the file.</summary>
        public static WaterSimulator FromScnFile(Device device, string path,
            WaterSettings? settings = null)
        {
            WaterSettings chosen = settings ?? WaterSettings.Default();
            ulong id;
            fixed (byte* utf8Path = Native.Utf8(path))
                Native.Check(Native.wfWaterCreateFromScnFile(device.Id, utf8Path, &chosen, &id));
            return new WaterSimulator(id);
        }

        public static WaterSimulator FromScenario(Device device, string name,
            ScenarioSettings? scenario = null, WaterSettings? settings = null)
        {
            ScenarioSettings changes = scenario ?? ScenarioSettings.Default();
            WaterSettings chosen = settings ?? WaterSettings.Default();
            ulong id;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfWaterCreateScenario(device.Id, text, &changes, &chosen, &id));
            return new WaterSimulator(id);
        }

        public static WaterSimulator Load(Device device, Save save)
        {
            ulong id;
            Native.Check(Native.wfWaterLoad(device.Id, save.Id, &id));
            return new WaterSimulator(id);
        }

        public override void SaveTo(Save save) => Native.Check(Native.wfWaterSave(Id, save.Id));

        /// <summary>Keeps the state after the last tick submitted. It does not wait.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfWaterCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>In place, and the checkpoint stays valid. No tick may be in flight.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfWaterRestoreCheckpoint(Id, checkpoint.Id));
        }

        /// <summary>The listener runs after each restore. It may read and queue.</summary>
        public IDisposable SubscribeToRestores(Action<RestoreEvent> listener) =>
            RestoreSubscription.Create(Native.wfWaterSubscribeToRestores, Id, listener);

        /// <summary>Loads the save's water in place.</summary>
        public void RestoreSave(Save save)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfWaterRestoreSave(Id, save.Id));
        }

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfWaterDigest(Id, &digest));
            return digest;
        }

        /// <summary>In bytes.</summary>
        public WaterMemory GetMemory()
        {
            WaterMemory memory = WaterMemory.Sized;
            Native.Check(Native.wfWaterGetMemory(Id, &memory));
            return memory;
        }

        public WaterInfo Info()
        {
            WaterInfo info = WaterInfo.Sized;
            Native.Check(Native.wfWaterInfo(Id, &info));
            return info;
        }

        /// <summary>Sets the floaters' current poses and velocities.</summary>
        public void Queue(ReadOnlySpan<FloaterMove> moves, Schedule when = default(Schedule))
        {
            UIntPtr count = Native.Count(moves.Length);
            fixed (FloaterMove* first = &MemoryMarshal.GetReference(moves))
                Native.Check(Native.wfWaterQueueMoves(Id, first, count, &when));
        }

        public void Queue(FloaterMove move, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueMoves(Id, &move, Native.Count(1), &when));

        public void Queue(Floater floater, Hull[] hulls, Schedule when = default(Schedule))
        {
            using (var pins = new Pins())
            {
                floater._hulls = Hull.Pin(hulls, pins);
                floater._hullCount = Native.Count(hulls);
                Native.Check(Native.wfWaterQueueFloater(Id, &floater, &when));
            }
        }

        public void Queue(WaterSolid solid, Hull hull, Schedule when = default(Schedule))
        {
            using (var pins = new Pins())
            {
                solid._hull = Hull.Pin(new[] { hull }, pins);
                Native.Check(Native.wfWaterQueueSolid(Id, &solid, &when));
            }
        }

        public void Queue(WaterEmitter emitter, Float3[] vectors = null,
            Schedule when = default(Schedule))
        {
            fixed (Float3* first = vectors)
            {
                emitter._vectors = first;
                emitter._vectorCount = Native.Count(vectors);
                Native.Check(Native.wfWaterQueueEmitter(Id, &emitter, &when));
            }
        }

        public void Queue(Splash splash, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueSplash(Id, &splash, &when));

        public void QueueRemoval(WaterThing kind, uint id, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueRemoval(Id, kind, id, &when));

        public void QueueCamera(Float3? position, Schedule when = default(Schedule))
        {
            Float3 camera = position.GetValueOrDefault();
            Native.Check(Native.wfWaterQueueCamera(Id, position.HasValue ? &camera : null, &when));
        }

        /// <summary>Changes a body, keeping its ripples.</summary>
        public void QueueBody(uint index, WaterBody body, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueBody(Id, index, &body, &when));

        /// <summary>Puts a body with no ripples at an index below 1,024, replacing any.</summary>
        public void QueueNewBody(uint index, WaterBody body, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueNewBody(Id, index, &body, &when));

        /// <summary>Frees a body's cells. The others keep their indices.</summary>
        public void QueueBodyRemoval(uint index, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWaterQueueBodyRemoval(Id, index, &when));

        /// <summary>Whether the index has a body that is not removed.</summary>
        public bool HasBody(uint index)
        {
            byte hasBody;
            Native.Check(Native.wfWaterHasBody(Id, index, &hasBody));
            return hasBody != 0;
        }

        /// <summary>Applies the changes that are due, steps, and calls the listeners.</summary>
        public WaterTick Tick()
        {
            ThrowIfInListener();
            WaterTick* tick;
            Native.Check(Native.wfWaterTick(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>Submits ticks without waiting.</summary>
        public void Submit(int ticks = 1)
        {
            ThrowIfInListener();
            Native.Check(Native.wfWaterSubmit(Id, ticks));
        }

        /// <summary>Collects the oldest tick in flight, if it has finished. Never waits.</summary>
        public WaterTick? Poll()
        {
            ThrowIfInListener();
            WaterTick* tick;
            Native.Check(Native.wfWaterPoll(Id, &tick));
            return tick != null ? Notify(*tick) : (WaterTick?)null;
        }

        public WaterTick Wait()
        {
            ThrowIfInListener();
            WaterTick* tick;
            Native.Check(Native.wfWaterWait(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>Every tick from now on reports these probes, without waiting.</summary>
        public void Watch(params WaterProbe[] probes)
        {
            fixed (WaterProbe* first = probes)
                Native.Check(Native.wfWaterWatch(Id, first, Native.Count(probes)));
        }

        /// <summary>Without its name, so that it can be kept.</summary>
        public WaterBody Body(uint index)
        {
            WaterBody body = WaterBody.Sized;
            Native.Check(Native.wfWaterBody(Id, index, &body));
            body._name = null;
            return body;
        }

        /// <param name="index">Counts in ascending order of id.</param>
        public Floater FloaterAt(uint index, out Hull[] hulls)
        {
            Floater floater = Floater.Sized;
            Native.Check(Native.wfWaterFloater(Id, index, &floater));
            hulls = new Hull[(int)floater._hullCount];
            WfHull* hull = floater._hulls;
            for (int hullIndex = 0; hullIndex < hulls.Length; ++hullIndex)
            {
                hulls[hullIndex] = new Hull(*hull);
                hull = (WfHull*)((byte*)hull + hull->_structSize); // A later library's are larger.
            }
            return floater;
        }

        public WaterSolid SolidAt(uint index, out Hull hull)
        {
            WaterSolid solid = WaterSolid.Sized;
            Native.Check(Native.wfWaterSolid(Id, index, &solid));
            hull = new Hull(*solid._hull);
            return solid;
        }

        /// <summary>It waits for the device.</summary>
        public WaterSample Sample(WaterProbe probe)
        {
            WaterSample found;
            Native.Check(Native.wfWaterQuery(Id, &probe, Native.Count(1), &found, Native.Count(1)));
            return found;
        }

        /// <summary>Waits, and reads a body's ripples row by row, in 2^-18 m.</summary>
        /// <returns>The number of columns.</returns>
        public int ReadHeights(uint body, int[] heights)
        {
            int columns;
            UIntPtr capacity = Native.Count(heights);
            fixed (int* first = heights)
                Native.Check(Native.wfWaterHeights(Id, body, &columns, first, capacity, null));
            return columns;
        }

        private static ulong Create(Device device, WaterBody[] bodies, WaterSettings settings)
        {
            ulong id;
            UIntPtr count = Native.Count(bodies);
            fixed (WaterBody* first = bodies)
                Native.Check(Native.wfWaterCreate(device.Id, first, count, &settings, &id));
            return id;
        }
    }

    public unsafe partial struct WaterBody
    {
        /// <param name="planar">2D water, whose defaults differ.</param>
        public static WaterBody Default(bool planar = false)
        {
            WaterBody body;
            var size = (UIntPtr)sizeof(WaterBody);
            Native.Check(Native.wfDefaultWaterBody(Native.Byte(planar), &body, size));
            return body;
        }
    }

    /// <summary>One shape of a floater or a solid. It starts as a box of 1 m.</summary>
    public sealed unsafe class Hull
    {
        public HullShape Shape;
        public Float3 Size;
        public Placement Transform;

        /// <summary>Instead of the size, for a convex hull, a polygon or a mesh.</summary>
        public Float3[] Points;

        /// <summary>For a mesh: three indices into Points for each triangle.</summary>
        public uint[] Triangles;

        /// <summary>Above 0, a floater's hull is a shell that is open towards its +y.</summary>
        public float WallThickness;

        public Hull() : this(WfHull.Default()) { }

        internal Hull(WfHull hull)
        {
            Shape = hull.Shape;
            Size = hull.Size;
            Transform = hull.Transform;
            Points = hull.Points.ToArray();
            Triangles = hull.Triangles.ToArray();
            WallThickness = hull.WallThickness;
        }

        internal static WfHull* Pin(Hull[] hulls, Pins pins) =>
            (WfHull*)pins.Of(hulls?.Select(hull => hull.ToNative(pins)).ToArray());

        private WfHull ToNative(Pins pins)
        {
            WfHull hull = WfHull.Sized;
            hull.Shape = Shape;
            hull.Size = Size;
            hull.Transform = Transform;
            hull._points = (Float3*)pins.Of(Points);
            hull._pointCount = Native.Count(Points);
            hull._triangles = (uint*)pins.Of(Triangles);
            hull._indexCount = Native.Count(Triangles);
            hull.WallThickness = WallThickness;
            return hull;
        }
    }
}
