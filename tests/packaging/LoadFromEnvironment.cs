// Before Main, loads the native library that WILDFIRE_LIBRARY names, if that is set.
using System;
using System.Runtime.CompilerServices;

internal static class LoadFromEnvironment
{
    [ModuleInitializer]
    internal static void LoadLibrary()
    {
        if (Environment.GetEnvironmentVariable("WILDFIRE_LIBRARY") is string path)
            Wildfire.Native.Load(path);
    }
}
