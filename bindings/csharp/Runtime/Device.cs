using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>Each field means the same as in WfDeviceSettings, in wildfire.h.</summary>
    public sealed class DeviceSettings
    {
        public Backend Backend = Backend.Auto;
        public int Index = -1;
        public bool Validation;
        public string Loader;
        public int ThreadCount;
        public InstructionSet InstructionSet = InstructionSet.Auto;

        /// <summary>If set, selects the adapter in place of Index, by its UUID or LUID.</summary>
        public byte[] AdapterId;

        /// <summary>If set, queues each task on the host's job system, and Wildfire starts no
        /// thread. NativeTask.QueueOnThreadPool uses the .NET thread pool.</summary>
        /// <remarks>It is called from any thread. If it throws, the task goes to the .NET thread
        /// pool, because an exception cannot cross native code.</remarks>
        public Action<NativeTask> TaskScheduler;
    }

    /// <summary>A Vulkan 1.2 device and one of its compute queues.</summary>
    public struct VulkanHandles
    {
        public IntPtr GetInstanceProcAddr;
        public IntPtr Instance;
        public IntPtr PhysicalDevice;
        public IntPtr Device;
        public IntPtr Queue;
        public uint QueueFamily;
    }

    /// <summary>A GPU, or the CPU back end where there is none. Solvers keep it alive.</summary>
    public sealed unsafe class Device : NativeObject
    {
        /// <param name="index">Of a Vulkan device; -1 selects automatically.</param>
        /// <param name="loader">The Vulkan loader's file; null is the system's.</param>
        public Device(int index = -1, bool validation = false, string loader = null)
            : this(new DeviceSettings { Index = index, Validation = validation, Loader = loader })
        {
        }

        public Device(DeviceSettings settings) : this(Create(settings, null)) { }

        private Device(ulong id) : base(id, Native.wfDeviceDestroy)
        {
            DeviceInfo info = DeviceInfo.Sized;
            Native.Check(Native.wfDeviceInfo(Id, &info));
            Name = info.Name;
            Driver = info.Driver;
            Kind = info.Kind;
            Backend = info.Backend;
            Uuid = info._uuid != null ? new ReadOnlySpan<byte>(info._uuid, 16).ToArray() : null;
            Luid = info._luid != null ? new ReadOnlySpan<byte>(info._luid, 8).ToArray() : null;
        }

        public static string LibraryVersion => Native.String(Native.wfVersion());

        /// <summary>The solvers that the native library was built with.</summary>
        public static Parts LibraryParts => Native.wfParts();

        public string Name { get; }
        public string Driver { get; }
        public DeviceKind Kind { get; }

        /// <summary>Never Auto.</summary>
        public Backend Backend { get; }

        /// <summary>Null where the adapter has none, and on the CPU back end.</summary>
        public byte[] Uuid { get; }
        public byte[] Luid { get; }

        /// <summary>Runs on the host's Vulkan device, which must outlive all that is created from
        /// the result. The host must not use that queue during a call on them.</summary>
        public static Device Borrow(VulkanHandles handles, DeviceSettings settings = null)
        {
            WfVulkanHandles native = WfVulkanHandles.Sized;
            native.QueueFamily = handles.QueueFamily;
            native._getInstanceProcAddr = (void*)handles.GetInstanceProcAddr;
            native._instance = (void*)handles.Instance;
            native._physicalDevice = (void*)handles.PhysicalDevice;
            native._device = (void*)handles.Device;
            native._queue = (void*)handles.Queue;
            return new Device(Create(settings ?? new DeviceSettings(), &native));
        }

        /// <summary>Those that this processor supports, fastest first.</summary>
        public static InstructionSet[] ListInstructionSets() => Array.ConvertAll(
            Native.ReadAll<int>((values, capacity, count) =>
                Native.wfListInstructionSets((InstructionSet*)values, capacity, count)),
            value => (InstructionSet)value);

        /// <summary>The driver's pipeline cache, to load in the next run.</summary>
        public byte[] SavePipelineCache() => Native.ReadAll<byte>((bytes, capacity, count) =>
            Native.wfDeviceSavePipelineCache(Id, (byte*)bytes, capacity, count));

        /// <summary>False if it is damaged, or from another device, driver or version.</summary>
        public bool LoadPipelineCache(ReadOnlySpan<byte> bytes)
        {
            byte accepted;
            UIntPtr size = Native.Count(bytes.Length);
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Native.Check(Native.wfDeviceLoadPipelineCache(Id, first, size, &accepted));
            return accepted != 0;
        }

        private static ulong Create(DeviceSettings source, WfVulkanHandles* borrowed)
        {
            if (source == null)
                throw new ArgumentNullException("settings");
            WfDeviceSettings settings = WfDeviceSettings.Default();
            settings.Index = source.Index;
            settings.Validation = source.Validation;
            settings.Backend = source.Backend;
            settings.ThreadCount = source.ThreadCount;
            settings.InstructionSet = source.InstructionSet;
            ulong id;
            fixed (byte* file = Native.Utf8(source.Loader), adapterId = source.AdapterId)
            {
                settings._adapterId = adapterId;
                settings.AdapterIdSize = (uint)(source.AdapterId?.Length ?? 0);
                settings._loader = file;
                if (source.TaskScheduler != null)
                    SchedulerAdapter.Attach(source.TaskScheduler, ref settings);
                ErrorCode code = borrowed != null
                    ? Native.wfDeviceBorrowWithSettings(borrowed, &settings, &id)
                    : Native.wfDeviceCreate(&settings, &id);
                if (code != ErrorCode.Ok && settings._schedulerContext != null)
                    SchedulerAdapter.Release((IntPtr)settings._schedulerContext);
                Native.Check(code);
            }
            return id;
        }
    }
}
