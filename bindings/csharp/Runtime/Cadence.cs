namespace Wildfire
{
    /// <summary>A fixed-timestep accumulator. It reads no clock.</summary>
    public sealed unsafe class Cadence : NativeObject
    {
        /// <param name="maxCatchUp">The tick limit per frame. Excess ticks are dropped.</param>
        public Cadence(double ticksPerSecond, int maxCatchUp = 4)
            : base(Create(ticksPerSecond, maxCatchUp), Native.wfCadenceDestroy) { }

        /// <summary>Adds `seconds`, and returns the number of ticks that are due.</summary>
        public int Advance(double seconds)
        {
            int tickCount;
            Native.Check(Native.wfCadenceAdvance(Id, seconds, &tickCount));
            return tickCount;
        }

        /// <summary>Preserves CadenceInfo.Fraction, so that interpolation is continuous.</summary>
        public void SetRate(double ticksPerSecond, int maxCatchUp = 4) =>
            Native.Check(Native.wfCadenceSetRate(Id, ticksPerSecond, maxCatchUp));

        public CadenceInfo GetInfo()
        {
            CadenceInfo info = CadenceInfo.Sized;
            Native.Check(Native.wfCadenceGetInfo(Id, &info));
            return info;
        }

        private static ulong Create(double ticksPerSecond, int maxCatchUp)
        {
            ulong id;
            Native.Check(Native.wfCadenceCreate(ticksPerSecond, maxCatchUp, &id));
            return id;
        }
    }
}
