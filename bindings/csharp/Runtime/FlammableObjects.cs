using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>The crates, carts and characters that a host moves through one fire.</summary>
    public sealed unsafe class FlammableObjects : NativeObject
    {
        public FlammableObjects(FireSimulator fire) : this(Create(fire)) { }

        private FlammableObjects(ulong id) : base(id, Native.wfObjectsDestroy) { }

        /// <param name="fire">The one loaded from the same save.</param>
        public static FlammableObjects Load(FireSimulator fire, Save save)
        {
            ulong id;
            Native.Check(Native.wfObjectsLoad(fire.Id, save.Id, &id));
            return new FlammableObjects(id);
        }

        /// <summary>
        /// Call after each tick that its fire collects, before the next is submitted. The result's
        /// span is valid until the next call.
        /// </summary>
        public ObjectTick Tick()
        {
            ObjectTick* tick;
            Native.Check(Native.wfObjectsTick(Id, &tick));
            return *tick;
        }

        /// <param name="definition">Start from ObjectDefinition.Default().</param>
        public ObjectId Add(ObjectDefinition definition)
        {
            ObjectId id;
            Native.Check(Native.wfObjectsAdd(Id, &definition, &id));
            return id;
        }

        public void Remove(ObjectId id) => Native.Check(Native.wfObjectsRemove(Id, id));

        public void SetPose(ObjectId id, ObjectPose pose)
        {
            var move = new ObjectMove { Id = id, Pose = pose };
            Native.Check(Native.wfObjectsSetPoses(Id, &move, Native.Count(1)));
        }

        /// <summary>Applies all of the moves or none.</summary>
        public void SetPoses(ReadOnlySpan<ObjectMove> moves)
        {
            fixed (ObjectMove* first = &MemoryMarshal.GetReference(moves))
                Native.Check(Native.wfObjectsSetPoses(Id, first, Native.Count(moves.Length)));
        }

        /// <summary>Lights it or puts it out at once, without an event.</summary>
        public void SetBurning(ObjectId id, bool isBurning) =>
            Native.Check(Native.wfObjectsSetBurning(Id, id, Native.Byte(isBurning)));

        public bool Contains(ObjectId id)
        {
            byte isLive;
            Native.Check(Native.wfObjectsContains(Id, id, &isLive));
            return isLive != 0;
        }

        public ObjectState GetState(ObjectId id)
        {
            ObjectState state;
            Native.Check(Native.wfObjectsGetState(Id, id, &state));
            return state;
        }

        public ObjectId[] ListObjects() => Native.ReadAll<ObjectId>((buffer, capacity, count) =>
            Native.wfObjectsList(Id, (ObjectId*)buffer, capacity, count));

        public ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfObjectsDigest(Id, &digest));
            return digest;
        }

        public void SaveTo(Save save) => Native.Check(Native.wfObjectsSave(Id, save.Id));

        /// <summary>Create it together with the fire's.</summary>
        public Checkpoint CreateCheckpoint()
        {
            ulong id;
            Native.Check(Native.wfObjectsCreateCheckpoint(Id, &id));
            return new Checkpoint(id);
        }

        /// <summary>Restore the fire's checkpoint first.</summary>
        public void RestoreCheckpoint(Checkpoint checkpoint) =>
            Native.Check(Native.wfObjectsRestoreCheckpoint(Id, checkpoint.Id));

        /// <summary>Loads the save's objects in place, after its fire.</summary>
        public void RestoreSave(Save save) =>
            Native.Check(Native.wfObjectsRestoreSave(Id, save.Id));

        private static ulong Create(FireSimulator fire)
        {
            ulong id;
            Native.Check(Native.wfObjectsCreate(fire.Id, &id));
            return id;
        }
    }
}
