using System;

namespace Wildfire
{
    /// <summary>Records a solver's ticks until it is disposed of. See CreateRecorder.</summary>
    public sealed unsafe class ReplayRecorder : NativeObject
    {
        private ReplayRecorder(ulong id) : base(id, Native.wfRecorderDestroy) { }

        /// <summary>A copy of the run so far.</summary>
        public ReplayLog CopyLog()
        {
            ulong id;
            Native.Check(Native.wfRecorderCopyLog(Id, &id));
            return new ReplayLog(id);
        }

        internal static ReplayRecorder Create(NativeObject solver, string name)
        {
            ulong id;
            fixed (byte* text = Native.Utf8(name))
                Native.Check(CreateHandle(solver, text, &id));
            return new ReplayRecorder(id);
        }

        private static ErrorCode CreateHandle(NativeObject solver, byte* name, ulong* id)
        {
            if (solver is FireSimulator)
                return Native.wfFireCreateRecorder(solver.Id, name, id);
            if (solver is Consequences)
                return Native.wfConsequencesCreateRecorder(solver.Id, name, id);
            if (solver is ForestSimulator)
                return Native.wfForestCreateRecorder(solver.Id, name, id);
            if (solver is SandSimulator)
                return Native.wfSandCreateRecorder(solver.Id, name, id);
            if (solver is WaterSimulator)
                return Native.wfWaterCreateRecorder(solver.Id, name, id);
            return Native.wfWorldCreateRecorder(solver.Id, id);
        }
    }

    /// <summary>The contents of a .wfr file.</summary>
    public sealed unsafe class ReplayLog : NativeObject
    {
        internal ReplayLog(ulong id) : base(id, Native.wfReplayLogDestroy) { }

        public Parts Parts
        {
            get
            {
                Parts parts;
                Native.Check(Native.wfReplayLogGetParts(Id, &parts));
                return parts;
            }
        }

        public static ReplayLog Read(string path)
        {
            ulong id;
            fixed (byte* text = Native.Utf8(path))
                Native.Check(Native.wfReplayLogRead(text, &id));
            return new ReplayLog(id);
        }

        public static ReplayLog Decode(byte[] bytes)
        {
            ulong id;
            fixed (byte* first = bytes)
                Native.Check(Native.wfReplayLogDecode(first, Native.Count(bytes), &id));
            return new ReplayLog(id);
        }

        /// <summary>Atomic: a failure leaves the old file intact.</summary>
        public void Write(string path)
        {
            fixed (byte* text = Native.Utf8(path))
                Native.Check(Native.wfReplayLogWrite(Id, text));
        }

        public byte[] Encode()
        {
            byte* bytes;
            UIntPtr size;
            Native.Check(Native.wfReplayLogEncode(Id, &bytes, &size));
            return Native.ToArray(bytes, size);
        }

        /// <summary>Reruns its world or solver, up to the first tick that differs.</summary>
        public ReplayResult Replay(Device device)
        {
            ReplayResult result = ReplayResult.Sized;
            Parts parts = Parts;
            if ((parts & Parts.World) != 0)
                Native.Check(Native.wfWorldReplay(device.Id, Id, &result));
            else if ((parts & Parts.Forest) != 0)
                Native.Check(Native.wfForestReplay(device.Id, Id, &result));
            else if ((parts & Parts.Sand) != 0)
                Native.Check(Native.wfSandReplay(device.Id, Id, &result));
            else if ((parts & Parts.Water) != 0)
                Native.Check(Native.wfWaterReplay(device.Id, Id, &result));
            else
                Native.Check(Native.wfFireReplay(device.Id, Id, &result));
            return result;
        }
    }
}
