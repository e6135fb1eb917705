#!/usr/bin/env bash
# Runs a command beside a one-node Slurm and a munge of its own. It needs root.
# They live in a network that has only loopback, keep all files in a temporary folder, and end with the command.
# Usage: with-slurm.sh COMMAND...
set -euo pipefail

if [[ -z ${DNAPERIOD_SLURM_STATE:-} ]]; then
  ((EUID == 0)) || { echo "with-slurm.sh: Slurm's node daemon needs root" >&2; exit 1; }
  state=$(mktemp -d)
  trap 'rm -rf "$state"' EXIT
  # When the first process of a PID namespace ends, the kernel ends all the others.
  DNAPERIOD_SLURM_STATE=$state unshare --net --uts --mount --pid --mount-proc --fork --kill-child "$0" "$@"
  exit
fi

state=$DNAPERIOD_SLURM_STATE
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # getaddrinfo() offers no IPv4 while 127.0.0.1 is the only address
chmod 755 "$state"
mkdir "$state/controller" "$state/node"

# Snakemake hides SLURM_CONF from srun, so the file must also be at its usual place, within this namespace.
mount --bind "$state" /etc/slurm
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000
PartitionName=all Nodes=localhost Default=YES
CONF

mungekey --create --keyfile="$state/munge.key"
munged --socket="$state/munge.socket" --key-file="$state/munge.key" --pid-file="$state/munged.pid" \
  --log-file="$state/munged.log" --seed-file="$state/munged.seed"
slurmctld
slurmd

deadline=$((SECONDS + 60))
until [[ $(sinfo --noheader --format=%T) == idle ]]; do
  ((SECONDS < deadline)) || { tail "$state"/*.log >&2; exit 1; }
  sleep 1
done

"$@" || { tail "$state"/*.log >&2; exit 1; }
scontrol shutdown
munged --socket="$state/munge.socket" --stop
