// A game's own Vulkan device, for Device.Borrow. It uses queue family 0 of the first adapter.
using System;
using System.Runtime.InteropServices;
using Wildfire;

internal sealed class VulkanHost : IDisposable
{
    private const string Loader = "libvulkan.so.1";
    private const uint Version12 = 1 << 22 | 2 << 12;

    private readonly VulkanHandles handles;

    internal VulkanHost()
    {
        IntPtr application = CopyToHeap(new ApplicationInfo { ApiVersion = Version12 });
        var instanceInfo = new CreateInfo { Type = 1, Child = application };
        Check(vkCreateInstance(ref instanceInfo, IntPtr.Zero, out handles.Instance));
        uint count = 1;
        Check(vkEnumeratePhysicalDevices(handles.Instance, ref count, out handles.PhysicalDevice));

        IntPtr priority = CopyToHeap(1f);
        IntPtr queue = CopyToHeap(new QueueInfo { Type = 2, Count = 1, Priorities = priority });
        var deviceInfo = new CreateInfo { Type = 3, ChildCount = 1, Child = queue };
        Check(vkCreateDevice(handles.PhysicalDevice, ref deviceInfo, IntPtr.Zero, out handles.Device));
        vkGetDeviceQueue(handles.Device, 0, 0, out handles.Queue);
        handles.GetInstanceProcAddr = vkGetInstanceProcAddr(handles.Instance, "vkGetInstanceProcAddr");
        Array.ForEach(new[] { application, priority, queue }, Marshal.FreeHGlobal);
    }

    internal VulkanHandles Handles => handles;

    /// <summary>The bytes of memory that an image of this device needs.</summary>
    internal ulong GetImageBytes(ulong image)
    {
        var requirements = new ulong[3];
        vkGetImageMemoryRequirements(handles.Device, image, requirements);
        return requirements[0];
    }

    public void Dispose()
    {
        vkDestroyDevice(handles.Device, IntPtr.Zero);
        vkDestroyInstance(handles.Instance, IntPtr.Zero);
    }

    private static IntPtr CopyToHeap<T>(T value) where T : struct
    {
        IntPtr address = Marshal.AllocHGlobal(Marshal.SizeOf<T>());
        Marshal.StructureToPtr(value, address, false);
        return address;
    }

    private static void Check(int result)
    {
        if (result < 0)
            throw new Exception($"VkResult is {result}");
    }

    [DllImport(Loader)]
    private static extern int vkCreateInstance(ref CreateInfo info, IntPtr allocator, out IntPtr instance);

    [DllImport(Loader)]
    private static extern int vkEnumeratePhysicalDevices(IntPtr instance, ref uint count, out IntPtr first);

    [DllImport(Loader)]
    private static extern int vkCreateDevice(IntPtr adapter, ref CreateInfo info, IntPtr allocator, out IntPtr device);

    [DllImport(Loader)]
    private static extern void vkGetDeviceQueue(IntPtr device, uint family, uint index, out IntPtr queue);

    [DllImport(Loader)]
    private static extern IntPtr vkGetInstanceProcAddr(IntPtr instance, string name);

    [DllImport(Loader)]
    private static extern void vkGetImageMemoryRequirements(IntPtr device, ulong image, [Out] ulong[] requirements);

    [DllImport(Loader)]
    private static extern void vkDestroyDevice(IntPtr device, IntPtr allocator);

    [DllImport(Loader)]
    private static extern void vkDestroyInstance(IntPtr instance, IntPtr allocator);

#pragma warning disable CS0649 // The members that are never assigned must be 0.
    private struct ApplicationInfo
    {
        public IntPtr Type, Next, Name, Version, EngineName;
        public uint EngineVersion, ApiVersion;
    }

    /// <summary>VkDeviceCreateInfo, whose layout also fits VkInstanceCreateInfo.</summary>
    private struct CreateInfo
    {
        public int Type;
        public IntPtr Next;
        public uint Flags, ChildCount;
        public IntPtr Child, LayerCount, Layers, ExtensionCount, Extensions, Features;
    }

    private struct QueueInfo
    {
        public int Type;
        public IntPtr Next;
        public uint Flags, Family, Count;
        public IntPtr Priorities;
    }
}
