using System;
using System.ComponentModel;
using System.IO;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>The native library.</summary>
    public static unsafe partial class Native
    {
        private const string Library = "wildfire";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        private static readonly object BindingLock = new object();
        private static IntPtr loadedLibrary;
        private static string loadedPath;
        private static bool hasUsedDllImport;

        /// <summary>
        /// Uses the library file at `path`, with any extension, and not the one that DllImport
        /// would find. Call it before any other call. Repeating it with that file has no effect.
        /// </summary>
        /// <remarks>For Linux and Windows. The library stays loaded until exit.</remarks>
        public static void Load(string path)
        {
            string fullPath = Path.GetFullPath(path ?? throw new ArgumentNullException(nameof(path)));
            lock (BindingLock)
            {
                if (fullPath == loadedPath)
                    return;
                if (hasUsedDllImport || loadedPath != null)
                {
                    throw new WildfireException(ErrorCode.InvalidState,
                        $"Native.Load: cannot load {fullPath}, since this assembly already uses " +
                        (loadedPath ?? "the library that DllImport found; call Load first"));
                }
                IntPtr library = SystemLoader.Open(fullPath);
                if (SystemLoader.FindSymbol(library, nameof(wfVersion)) == IntPtr.Zero)
                {
                    throw new WildfireException(ErrorCode.BadFile,
                        $"Native.Load: {fullPath} is not Wildfire's native library");
                }
                loadedLibrary = library;
                loadedPath = fullPath;
            }
        }

        /// <summary>The function `name` of the loaded library, or else `import`.</summary>
        private static TDelegate Bind<TDelegate>(string name, TDelegate import)
        {
            lock (BindingLock)
            {
                if (loadedPath == null)
                {
                    // This throws if DllImport finds no library, and Load is then still allowed.
                    wfVersionImport();
                    hasUsedDllImport = true;
                    return import;
                }
                IntPtr address = SystemLoader.FindSymbol(loadedLibrary, name);
                if (address == IntPtr.Zero)
                {
                    throw new EntryPointNotFoundException($"{loadedPath} has no function {name}: " +
                        "it is older than this binding, or was built without that part");
                }
                return Marshal.GetDelegateForFunctionPointer<TDelegate>(address);
            }
        }

        /// <summary>In place of NativeLibrary, which Mono lacks.</summary>
        private static class SystemLoader
        {
            private const string Kernel32 = "kernel32";
            private const string Libdl = "libdl.so.2";
            private const int RtldNow = 2;

            private static bool IsWindows => Environment.OSVersion.Platform == PlatformID.Win32NT;

            internal static IntPtr Open(string path)
            {
                if (IsWindows)
                {
                    // A trailing dot stops LoadLibrary from appending ".dll".
                    IntPtr module = LoadLibraryW(Path.HasExtension(path) ? path : path + ".");
                    return module != IntPtr.Zero
                        ? module
                        : throw MakeOpenError(path, new Win32Exception().Message);
                }
                dlerror(); // Binds the import now, since binding it would clear dlopen's message.
                IntPtr library = dlopen(Utf8(path), RtldNow);
                return library != IntPtr.Zero ? library : throw MakeOpenError(path, String(dlerror()));
            }

            internal static IntPtr FindSymbol(IntPtr library, string name) =>
                IsWindows ? GetProcAddress(library, Utf8(name)) : dlsym(library, Utf8(name));

            private static Exception MakeOpenError(string path, string cause) =>
                new WildfireException(ErrorCode.BadFile, $"Native.Load: cannot load {path}: {cause}");

            [DllImport(Kernel32, CharSet = CharSet.Unicode, SetLastError = true)]
            private static extern IntPtr LoadLibraryW(string path);

            [DllImport(Kernel32)]
            private static extern IntPtr GetProcAddress(IntPtr module, byte[] name);

            [DllImport(Libdl)]
            private static extern IntPtr dlopen(byte[] path, int flags);

            [DllImport(Libdl)]
            private static extern IntPtr dlsym(IntPtr library, byte[] name);

            [DllImport(Libdl)]
            private static extern byte* dlerror();
        }
    }
}
