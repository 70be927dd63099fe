using System;

namespace Wildfire
{
    /// <summary>The contents of a .wfs file. Each solver has a SaveTo and a Load.</summary>
    public sealed unsafe class Save : NativeObject
    {
        public Save() : this(Create()) { }

        private Save(ulong id) : base(id, Native.wfSaveDestroy) { }

        public Parts Parts
        {
            get
            {
                Parts parts;
                Native.Check(Native.wfSaveParts(Id, &parts));
                return parts;
            }
        }

        /// <summary>The game's user data. The library never reads it.</summary>
        public byte[] HostBytes
        {
            get
            {
                byte* bytes;
                UIntPtr size;
                Native.Check(Native.wfSaveHostBytes(Id, &bytes, &size));
                return Native.ToArray(bytes, size);
            }
            set
            {
                fixed (byte* bytes = value)
                    Native.Check(Native.wfSaveSetHostBytes(Id, bytes, Native.Count(value)));
            }
        }

        public static Save Read(string path)
        {
            ulong id;
            fixed (byte* text = Native.Utf8(path))
                Native.Check(Native.wfSaveRead(text, &id));
            return new Save(id);
        }

        public static Save Decode(byte[] bytes)
        {
            ulong id;
            fixed (byte* first = bytes)
                Native.Check(Native.wfSaveDecode(first, Native.Count(bytes), &id));
            return new Save(id);
        }

        /// <summary>Atomic: a failure leaves the old file intact.</summary>
        public void Write(string path)
        {
            fixed (byte* text = Native.Utf8(path))
                Native.Check(Native.wfSaveWrite(Id, text));
        }

        /// <summary>For a game that has save files of its own.</summary>
        public byte[] Encode()
        {
            byte* bytes;
            UIntPtr size;
            Native.Check(Native.wfSaveEncode(Id, &bytes, &size));
            return Native.ToArray(bytes, size);
        }

        private static ulong Create()
        {
            ulong id;
            Native.Check(Native.wfSaveCreate(&id));
            return id;
        }
    }
}
