#include "launch/cpu_quota.h"
#include "launch/processors.h"
#include "unit.h"

#include <stdio.h>
#include <sys/stat.h>

static char root[64];

static int make_root(__attribute__((unused)) void **state)
{
    snprintf(root, sizeof root, P_tmpdir "/processors.XXXXXX");
    return !mkdtemp(root);
}

static int remove_root(__attribute__((unused)) void **state)
{
    return remove_tree(root);
}

static void put(const char *name, const char *text)
{
    char *path = memory_printf("%s/%s", root, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "we");
    fputs(text, file);
    fclose(file);
    free(path);
}

TEST(an_outer_group_can_be_the_tightest)
{
    put("proc/self/cgroup", "0::/outer/inner\n");
    put("proc/self/mountinfo", "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
    put("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
    assert_true(cpu_quota(root) == 0);
    put("sys/fs/cgroup/outer/inner/cpu.max", "400000 100000\n");
    assert_true(cpu_quota(root) == 4);
    put("sys/fs/cgroup/outer/cpu.max", "75000 50000\n");
    assert_true(cpu_quota(root) == 1.5);
}

TEST(a_version_1_container_mounts_only_its_own_group)
{
    put("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/box/7\n");
    put("proc/self/mountinfo", "31 20 0:27 /box/7 /groups/cpu rw - cgroup cgroup rw,cpu,cpuacct\n");
    put("groups/cpu/cpu.cfs_period_us", "100000\n");
    put("groups/cpu/cpu.cfs_quota_us", "-1\n");
    assert_true(cpu_quota(root) == 0);
    put("groups/cpu/cpu.cfs_quota_us", "50000\n");
    assert_true(cpu_quota(root) == 0.5);
}

/* Two sockets of two cores, whose hardware threads are numbered side by side. */
static struct cpu_mask eight_processors(void)
{
    struct cpu_mask mask = {0};
    for (int cpu = 0; cpu < 8; cpu++) {
        char name[96], text[32];
        snprintf(name, sizeof name, "sys/devices/system/cpu/cpu%d/topology/physical_package_id",
                 cpu);
        put(name, cpu / 2 % 2 ? "1\n" : "0\n");
        snprintf(name, sizeof name, "sys/devices/system/cpu/cpu%d/topology/thread_siblings_list",
                 cpu);
        snprintf(text, sizeof text, "%d-%d\n", cpu & ~1, cpu | 1);
        put(name, text);
        CPU_SET(cpu, mask.sets);
    }
    return mask;
}

static void expect_machine(struct cpu_mask mask, uint32_t cpus, uint32_t cores, uint32_t sockets)
{
    struct machine machine = processors_describe(root, &mask);
    assert_int_equal(machine.allowed_cpus, cpus);
    assert_int_equal(machine.physical_cores, cores);
    assert_int_equal(machine.sockets, sockets);
}

TEST(whole_cores_of_one_socket_are_chosen_first)
{
    struct cpu_mask all = eight_processors();
    expect_machine(all, 8, 4, 2);
    expect_machine(processors_choose(root, &all, 2), 2, 2, 1);
    expect_machine(processors_choose(root, &all, 3), 3, 3, 2);
    expect_machine(processors_choose(root, &all, 5), 5, 4, 2);
    expect_machine(processors_choose(root, &all, 99), 8, 4, 2);
}

TEST(a_hidden_topology_is_unknown)
{
    struct cpu_mask mask = {0};
    CPU_SET(3, mask.sets);
    expect_machine(mask, 1, 0, 0);
}

#define IN_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_ROOT(an_outer_group_can_be_the_tightest),
        IN_ROOT(a_version_1_container_mounts_only_its_own_group),
        IN_ROOT(whole_cores_of_one_socket_are_chosen_first),
        IN_ROOT(a_hidden_topology_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
