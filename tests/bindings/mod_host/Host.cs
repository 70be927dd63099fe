// A game that loads mods as Timberborn does: Assembly.Load on the bytes of every *.dll under each
// mod's directory, and then each IModStarter.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

public interface IModStarter
{
    void StartMod(string modPath);
}

public sealed class Host : MarshalByRefObject
{
    public void StartMods(string[] modPaths)
    {
        foreach (string modPath in modPaths)
        {
            try
            {
                StartMod(modPath);
            }
            catch (Exception failure)
            {
                Console.WriteLine($"{failure.GetType().Name}: {failure.Message}");
            }
        }
    }

    private static void StartMod(string modPath)
    {
        Assembly[] assemblies = Directory.GetFiles(modPath, "*.dll", SearchOption.AllDirectories)
            .Select(path => Assembly.Load(File.ReadAllBytes(path))).ToArray();
        foreach (Type type in assemblies.SelectMany(assembly => assembly.GetTypes()))
        {
            if (typeof(IModStarter).IsAssignableFrom(type))
                ((IModStarter)Activator.CreateInstance(type)).StartMod(modPath);
        }
    }

    // The test links this name to the mod's native library.
    [DllImport("probe")]
    private static extern UIntPtr wfDestroyAllHandles();

    // Usage: Host.exe run|count|reload MOD_PATH...
    private static void Main(string[] arguments)
    {
        AppDomain domain = AppDomain.CreateDomain("scripts");
        var host = (Host)domain.CreateInstanceAndUnwrap(typeof(Host).Assembly.FullName, nameof(Host));
        host.StartMods(arguments.Skip(1).ToArray());
        if (arguments[0] == "reload")
            AppDomain.Unload(domain);
        if (arguments[0] != "run")
            Console.WriteLine($"{wfDestroyAllHandles()} live handles");
    }
}
