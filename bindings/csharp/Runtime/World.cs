using System;

namespace Wildfire
{
    /// <summary>Fire, forest and water on one clock.</summary>
    public sealed unsafe class World : Solver<WorldTick>
    {
        private World(ulong id) : base(id, Native.wfWorldDestroy) { }

        public static World FromScene(Device device, string path)
        {
            ulong id;
            fixed (byte* text = Native.Utf8(path))
                Native.Check(Native.wfWorldCreateFromScene(device.Id, text, &id));
            return new World(id);
        }

        public static World FromScenario(Device device, string name,
            ScenarioSettings? scenario = null)
        {
            ScenarioSettings changes = scenario ?? ScenarioSettings.Default();
            ulong id;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(Native.wfWorldCreateScenario(device.Id, text, &changes, &id));
            return new World(id);
        }

        public static World Load(Device device, Save save)
        {
            ulong id;
            Native.Check(Native.wfWorldLoad(device.Id, save.Id, &id));
            return new World(id);
        }

        public override void SaveTo(Save save) => Native.Check(Native.wfWorldSave(Id, save.Id));

        /// <summary>Keeps the state of all solvers. Throws if there is a forest.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfWorldCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>In place, and the checkpoint stays valid.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfWorldRestoreCheckpoint(Id, checkpoint.Id));
        }

        /// <summary>Loads a save of this world in place. It may have no forest.</summary>
        public void RestoreSave(Save save)
        {
            ThrowIfInListener();
            RestoreSubscription.CheckRestore(Native.wfWorldRestoreSave(Id, save.Id));
        }

        /// <summary>The listener runs after each restore. It may read and queue.</summary>
        public IDisposable SubscribeToRestores(Action<RestoreEvent> listener) =>
            RestoreSubscription.Create(Native.wfWorldSubscribeToRestores, Id, listener);

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfWorldDigest(Id, &digest));
            return digest;
        }

        public WorldInfo Info()
        {
            WorldInfo info = WorldInfo.Sized;
            Native.Check(Native.wfWorldInfo(Id, &info));
            return info;
        }

        /// <summary>
        /// Like the next three, it is for reading and queueing, and must be disposed of. The world
        /// ticks it, and only the world's listeners are called.
        /// </summary>
        public FireSimulator OpenFire()
        {
            ulong id;
            Native.Check(Native.wfWorldFire(Id, &id));
            return new FireSimulator(id);
        }

        public Consequences OpenConsequences()
        {
            ulong id;
            Native.Check(Native.wfWorldConsequences(Id, &id));
            return new Consequences(id);
        }

        public ForestSimulator OpenForest()
        {
            ulong id;
            Native.Check(Native.wfWorldForest(Id, &id));
            return new ForestSimulator(id);
        }

        public WaterSimulator OpenWater()
        {
            ulong id;
            Native.Check(Native.wfWorldWater(Id, &id));
            return new WaterSimulator(id);
        }

        /// <summary>Makes the trees entities. Null selects "Tree", or "Bush" for shrubs.</summary>
        public void AddTreeEntities(string treeTemplate = null, string shrubTemplate = null)
        {
            using (var pins = new Pins())
            {
                Native.Check(Native.wfWorldAddTreeEntities(Id, pins.Text(treeTemplate),
                    pins.Text(shrubTemplate)));
            }
        }

        /// <summary>The entity of each tree; empty before AddTreeEntities.</summary>
        public EntityId[] GetTreeEntities() => Native.ReadAll<EntityId>((buffer, capacity, count) =>
            Native.wfWorldGetTreeEntities(Id, (EntityId*)buffer, capacity, count));

        /// <summary>In metres a second.</summary>
        public void QueueWind(float east, float north, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWorldQueueWind(Id, east, north, &when));

        public void QueueIgnition(ForestArea area, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWorldQueueIgnition(Id, &area, &when));

        public void QueueDousing(ForestArea area, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWorldQueueDousing(Id, &area, &when));

        /// <summary>For the "natural" rules and the forest. Null keeps a value.</summary>
        public void QueueConditions(int? rain = null, int? humidity = null,
            int? spreadBudget = null, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfWorldQueueConditions(Id, rain ?? -1, humidity ?? -1,
                spreadBudget ?? -1, &when));

        /// <summary>Ticks the solvers that are due, runs the links, and calls listeners.</summary>
        public WorldTick Tick()
        {
            ThrowIfInListener();
            WorldTick* tick;
            Native.Check(Native.wfWorldTick(Id, &tick));
            return Notify(*tick);
        }
    }

    public unsafe partial struct WorldTick
    {
        /// <summary>Null if that solver did not tick, like the next two.</summary>
        public FireTick? Fire => _fire != null ? *_fire : (FireTick?)null;

        public ConsequenceTick? Consequences =>
            _consequences != null ? *_consequences : (ConsequenceTick?)null;

        public WaterTick? Water => _water != null ? *_water : (WaterTick?)null;
    }
}
