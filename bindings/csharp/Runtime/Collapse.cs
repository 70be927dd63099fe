namespace Wildfire
{
    /// <summary>Drops or removes the solid cells of a fire that have lost their support.</summary>
    public sealed unsafe class Collapse : NativeObject
    {
        public Collapse(FireSimulator fire, CollapseSettings? settings = null)
            : this(Create(fire, settings ?? CollapseSettings.Default())) { }

        private Collapse(ulong id) : base(id, Native.wfCollapseDestroy) { }

        /// <param name="fire">The one loaded from the same save.</param>
        public static Collapse Load(FireSimulator fire, Save save)
        {
            ulong id;
            Native.Check(Native.wfCollapseLoad(fire.Id, save.Id, &id));
            return new Collapse(id);
        }

        /// <summary>
        /// Call after each tick that its fire collects, before the next is submitted. The result's
        /// spans are valid until the next call.
        /// </summary>
        public CollapseTick Tick()
        {
            CollapseTick* tick;
            Native.Check(Native.wfCollapseTick(Id, &tick));
            return *tick;
        }

        public void SaveTo(Save save) => Native.Check(Native.wfCollapseSave(Id, save.Id));

        /// <summary>Create it together with the fire's.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfCollapseCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>Restore the fire's checkpoint first.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint) =>
            Native.Check(Native.wfCollapseRestoreCheckpoint(Id, checkpoint.Id));

        /// <summary>Loads the save's collapse in place, after its fire.</summary>
        public void RestoreSave(Save save) =>
            Native.Check(Native.wfCollapseRestoreSave(Id, save.Id));

        private static ulong Create(FireSimulator fire, CollapseSettings settings)
        {
            ulong id;
            Native.Check(Native.wfCollapseCreate(fire.Id, &settings, &id));
            return id;
        }
    }
}
