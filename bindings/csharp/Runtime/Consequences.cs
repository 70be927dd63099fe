using System.Collections.Generic;
using System.Linq;

namespace Wildfire
{
    /// <summary>The effects of a fire on a game's plants, buildings, goods and creatures.</summary>
    public sealed unsafe partial class Consequences : Solver<ConsequenceTick>
    {
        /// <summary>The cell of an entity or creature that is outside the fire's window.</summary>
        public const uint OutsideWindow = uint.MaxValue;

        /// <param name="fire">Its settings need AllTransportDeltas.</param>
        /// <param name="toml">Goods, templates and thresholds, over the built-in ones.</param>
        /// <param name="ticksInFlight">How far the fire may run ahead.</param>
        public Consequences(FireSimulator fire, string toml = null, int ticksInFlight = 0)
            : this(Create(fire, toml, ticksInFlight)) { }

        internal Consequences(ulong id) : base(id, Native.wfConsequencesDestroy) { }

        /// <param name="fire">The one loaded from the same save.</param>
        public static Consequences Load(FireSimulator fire, Save save)
        {
            ulong id;
            Native.Check(Native.wfConsequencesLoad(fire.Id, save.Id, &id));
            return new Consequences(id);
        }

        public override void SaveTo(Save save) =>
            Native.Check(Native.wfConsequencesSave(Id, save.Id));

        /// <summary>Create it together with the fire's, with no call between them.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfConsequencesCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>Restore the fire's checkpoint first.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint)
        {
            ThrowIfInListener();
            Native.Check(Native.wfConsequencesRestoreCheckpoint(Id, checkpoint.Id));
        }

        /// <summary>Loads the save's consequences in place, after its fire.</summary>
        public void RestoreSave(Save save)
        {
            ThrowIfInListener();
            Native.Check(Native.wfConsequencesRestoreSave(Id, save.Id));
        }

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfConsequencesDigest(Id, &digest));
            return digest;
        }

        /// <summary>Call after each tick that its fire collects, to process that tick.</summary>
        public ConsequenceTick Tick()
        {
            ThrowIfInListener();
            ConsequenceTick* tick;
            Native.Check(Native.wfConsequencesTick(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>The open alerts.</summary>
        public Alert[] Alerts() => Native.ReadAll<Alert>((buffer, capacity, count) =>
            Native.wfConsequencesAlerts(Id, (Alert*)buffer, capacity, count));

        public Dictionary<string, long> Counters() => ByName((buffer, capacity, count) =>
            Native.wfConsequencesCounters(Id, (Amount*)buffer, capacity, count));

        /// <summary>The extra pathfinding cost of a cell, where a step costs 1.</summary>
        public int PathCost(uint cell)
        {
            int cost;
            Native.Check(Native.wfConsequencesPathCost(Id, cell, &cost));
            return cost;
        }

        public void SetDrought(bool drought) =>
            Native.Check(Native.wfConsequencesSetDrought(Id, Native.Byte(drought)));

        /// <summary>Queues the removal of one unit of ash, unless none is clean and free.</summary>
        public bool Harvest(uint cell, EntityId store = default(EntityId),
            CreatureId worker = default(CreatureId))
        {
            byte queued;
            Native.Check(Native.wfAshHarvest(Id, cell, store, worker, &queued));
            return queued != 0;
        }

        public void Designate(GridBox box, Designation designation) =>
            Native.Check(Native.wfAshDesignate(Id, &box, designation));

        public DesignatedCell[] Designations() =>
            Native.ReadAll<DesignatedCell>((buffer, capacity, count) =>
                Native.wfAshDesignations(Id, (DesignatedCell*)buffer, capacity, count));

        public FieldStatus Fertilize(uint cell, EntityId store,
            CreatureId worker = default(CreatureId))
        {
            FieldStatus status;
            Native.Check(Native.wfAshFertilize(Id, cell, store, worker, &status));
            return status;
        }

        /// <summary>Percent of extra growth for a plant in this cell.</summary>
        public int GrowthBonus(uint cell)
        {
            int percent;
            Native.Check(Native.wfAshGrowthBonus(Id, cell, &percent));
            return percent;
        }

        private static Dictionary<string, long> ByName(Native.Filler<Amount> fill) =>
            Native.ReadAll(fill).ToDictionary(each => each.Name, each => each.Count);

        private static ulong Create(FireSimulator fire, string toml, int ticksInFlight)
        {
            WfConsequenceSettings settings = WfConsequenceSettings.Default();
            settings.TicksInFlight = ticksInFlight;
            ulong id;
            fixed (byte* text = Native.Utf8(toml))
            {
                settings._toml = text;
                Native.Check(Native.wfConsequencesCreate(fire.Id, &settings, &id));
            }
            return id;
        }
    }
}
