using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wildfire
{
    /// <summary>A call failed, and changed nothing. The message names the cause.</summary>
    public sealed class WildfireException : Exception
    {
        internal WildfireException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }
    }

    /// <summary>Owns a native handle until it is disposed of.</summary>
    /// <remarks>There is no finalizer: it would free memory that a span may still read.</remarks>
    public abstract class NativeObject : IDisposable
    {
        private static readonly HashSet<NativeObject> LiveObjects = new HashSet<NativeObject>();

        private readonly Func<ulong, ErrorCode> destroy;

        // Unity's editor unloads the domain, but never a native library, to reload scripts.
        static NativeObject() =>
            AppDomain.CurrentDomain.DomainUnload += (sender, arguments) => DisposeAll();

        internal NativeObject(ulong id, Func<ulong, ErrorCode> destroy)
        {
            Id = id;
            this.destroy = destroy;
            lock (LiveObjects)
                LiveObjects.Add(this);
        }

        internal ulong Id { get; }

        /// <summary>After this, any other call throws.</summary>
        public virtual void Dispose()
        {
            lock (LiveObjects)
                LiveObjects.Remove(this);
            destroy(Id);
        }

        internal static void DisposeAll()
        {
            List<NativeObject> objects;
            lock (LiveObjects)
                objects = new List<NativeObject>(LiveObjects);
            foreach (NativeObject each in objects)
                each.ThrowIfInListener();
            foreach (NativeObject each in objects)
                each.Dispose();
        }

        /// <summary>For a call that would free what a solver's listeners are reading.</summary>
        internal virtual void ThrowIfInListener()
        {
        }
    }

    public static unsafe partial class Native
    {
        internal delegate ErrorCode Filler<T>(void* buffer, UIntPtr capacity, UIntPtr* count);

        /// <summary>
        /// Disposes of every object that was created through this assembly. No other thread may
        /// be using one. It also runs when the AppDomain unloads.
        /// </summary>
        public static void DestroyAll() => NativeObject.DisposeAll();

        internal static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
                throw new WildfireException(code, String(wfLastError()));
        }

        internal static byte Byte(bool value) => value ? (byte)1 : (byte)0;

        internal static UIntPtr Count(int count) => (UIntPtr)(uint)count;

        internal static UIntPtr Count(Array values) => Count(values?.Length ?? 0);

        internal static string String(byte* text)
        {
            if (text == null)
                return null;
            int length = 0;
            while (text[length] != 0)
                ++length;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static byte[] ToArray(byte* bytes, UIntPtr size) =>
            new ReadOnlySpan<byte>(bytes, checked((int)size)).ToArray();

        /// <summary>Null-terminated UTF-8, or null for null.</summary>
        internal static byte[] Utf8(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new WildfireException(ErrorCode.InvalidArgument, "a text holds a NUL");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>Calls `fill` for the count, and again for the values.</summary>
        internal static T[] ReadAll<T>(Filler<T> fill) where T : struct
        {
            UIntPtr count;
            ErrorCode code = fill(null, UIntPtr.Zero, &count);
            if (code != ErrorCode.ShortBuffer)
                Check(code);
            var values = new T[(int)count];
            using (var pins = new Pins())
                Check(fill(pins.Of(values), count, null));
            return values;
        }
    }

    /// <summary>Pins arrays for one call, where their number is too variable for `fixed`.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> handles = new List<GCHandle>();

        internal void* Of(Array values)
        {
            if (values == null)
                return null;
            handles.Add(GCHandle.Alloc(values, GCHandleType.Pinned));
            return (void*)handles[handles.Count - 1].AddrOfPinnedObject();
        }

        internal byte* Text(string text) => (byte*)Of(Native.Utf8(text));

        public void Dispose()
        {
            foreach (GCHandle handle in handles)
                handle.Free();
        }
    }

    public partial struct Float2
    {
        public Float2(float x, float y)
        {
            X = x;
            Y = y;
        }
    }

    public partial struct Float3
    {
        public Float3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public partial struct GridPosition
    {
        public GridPosition(int x, int y, int z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public partial struct GridSize
    {
        public GridSize(int width, int height, int depth)
        {
            Width = width;
            Height = height;
            Depth = depth;
        }
    }
}
