using System;

namespace Wildfire
{
    /// <summary>An earlier state of one solver or world, which can restore it in place.</summary>
    /// <remarks>The owner stores what has changed since, until this is disposed of.</remarks>
    public sealed unsafe class Checkpoint : NativeObject
    {
        private static readonly Func<ulong, ErrorCode> Destroy = Native.wfCheckpointDestroy;

        internal Checkpoint(ulong id) : base(id, Destroy) { }

        /// <summary>The last tick before the checkpoint.</summary>
        public ulong Tick
        {
            get
            {
                ulong tick;
                Native.Check(Native.wfCheckpointTick(Id, &tick));
                return tick;
            }
        }
    }
}
