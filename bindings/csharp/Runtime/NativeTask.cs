using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wildfire
{
    /// <summary>Work for DeviceSettings.TaskScheduler. Instances are reused.</summary>
    public sealed class NativeTask
    {
        private readonly SchedulerAdapter.Callback run;
        private readonly IntPtr context;
        private int isPending;

        internal NativeTask(IntPtr run, IntPtr context)
        {
            this.run = Marshal.GetDelegateForFunctionPointer<SchedulerAdapter.Callback>(run);
            this.context = context;
        }

        /// <summary>A TaskScheduler that uses the .NET thread pool.</summary>
        public static void QueueOnThreadPool(NativeTask task) =>
            ThreadPool.UnsafeQueueUserWorkItem(state => ((NativeTask)state).Run(), task);

        /// <summary>Call it once each time that the scheduler receives the task: on any thread and
        /// at any later time, even after the device is disposed of.</summary>
        public void Run()
        {
            if (Interlocked.Exchange(ref isPending, 0) != 0)
                run(context);
        }

        internal void MarkPending() => Volatile.Write(ref isPending, 1);
    }

    /// <summary>Adapts a TaskScheduler to the callbacks of WfDeviceSettings. The native library
    /// owns its GCHandle, since solvers and tasks may outlive the Device.</summary>
    internal sealed unsafe class SchedulerAdapter
    {
        // Static fields keep the delegates alive while native code holds pointers to them.
        private static readonly ScheduleCallback ScheduleDelegate = Schedule;
        private static readonly Callback ReleaseDelegate = Release;

        private readonly Action<NativeTask> scheduler;

        // By context, of which there is one for each worker, so that steady ticks allocate nothing.
        private readonly Dictionary<long, NativeTask> tasks = new Dictionary<long, NativeTask>();

        private SchedulerAdapter(Action<NativeTask> scheduler) => this.scheduler = scheduler;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Callback(IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ScheduleCallback(IntPtr run, IntPtr taskContext, IntPtr handle);

        internal static void Attach(Action<NativeTask> scheduler, ref WfDeviceSettings settings)
        {
            settings.ScheduleTask = Marshal.GetFunctionPointerForDelegate(ScheduleDelegate);
            settings.ReleaseScheduler = Marshal.GetFunctionPointerForDelegate(ReleaseDelegate);
            GCHandle handle = GCHandle.Alloc(new SchedulerAdapter(scheduler));
            settings._schedulerContext = (void*)GCHandle.ToIntPtr(handle);
        }

        [MonoPInvokeCallback(typeof(Callback))]
        internal static void Release(IntPtr handle) => GCHandle.FromIntPtr(handle).Free();

        [MonoPInvokeCallback(typeof(ScheduleCallback))]
        private static void Schedule(IntPtr run, IntPtr taskContext, IntPtr handle)
        {
            var adapter = (SchedulerAdapter)GCHandle.FromIntPtr(handle).Target;
            NativeTask task;
            lock (adapter.tasks)
            {
                if (!adapter.tasks.TryGetValue((long)taskContext, out task))
                    adapter.tasks[(long)taskContext] = task = new NativeTask(run, taskContext);
            }
            task.MarkPending();
            try
            {
                adapter.scheduler(task);
            }
            catch (Exception)
            {
                NativeTask.QueueOnThreadPool(task);
            }
        }
    }

    /// <summary>IL2CPP finds the methods that native code calls by this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType)
        {
        }
    }
}
