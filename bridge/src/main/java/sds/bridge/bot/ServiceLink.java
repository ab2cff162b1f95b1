package sds.bridge.bot;

import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import sds.wire.v1.ActivateRequest;
import sds.wire.v1.ActivateResponse;
import sds.wire.v1.Board;
import sds.wire.v1.BotServiceGrpc;
import sds.wire.v1.InstructRequest;
import sds.wire.v1.InstructResponse;

/**
 * The connection to the bot service. Once the service has missed a deadline, each turn is still put
 * to it but waited for only briefly, until one is answered in time.
 */
final class ServiceLink implements AutoCloseable {
  private static final int LONGEST_DETAIL = 200;
  private static final int BRIEF_SHARE = 10;
  private static final long RECONNECT_MILLIS = 50;

  private final ManagedChannel channel;
  private final BotServiceGrpc.BotServiceFutureStub stub;
  private final long limitNanos;
  private String boardSent = "";

  /** The last call that was given up on, while the service is held to be slow; otherwise null. */
  private Future<ActivateResponse> overdue;

  ServiceLink(BotOptions options) {
    limitNanos = options.deadline.toNanos() / 3;
    channel =
        Grpc.newChannelBuilder(options.service, credentials(options))
            .proxyDetector(address -> null)
            .directExecutor()
            .build();
    Metadata headers = new Metadata();
    if (!options.token.isEmpty()) {
      headers.put(
          Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
          "Bearer " + options.token);
    }
    stub =
        BotServiceGrpc.newFutureStub(channel)
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    channel.getState(true);
  }

  /** Asks for a turn that arrived at {@code began}, by {@link System#nanoTime}. */
  ActivateResponse activate(ActivateRequest request, long began) throws Fallback {
    String key = request.getBattle().getBoard().getKey();
    ActivateResponse response =
        call(key.equals(boardSent) ? withoutBoard(request) : request, began);
    if (response.getBoardNeeded()) {
      response = call(request, began);
    }
    if (response.getBoardNeeded()) {
      throw Fallback.illegal("it asks for the board it was just sent");
    }
    boardSent = key;
    return response;
  }

  InstructResponse instruct(InstructRequest request) throws Fallback {
    reconnect();
    return await(
        stub.withDeadlineAfter(limitNanos, TimeUnit.NANOSECONDS).instruct(request), limitNanos);
  }

  static ActivateRequest withoutBoard(ActivateRequest request) {
    ActivateRequest.Builder slim = request.toBuilder();
    slim.getBattleBuilder()
        .setBoard(Board.newBuilder().setKey(request.getBattle().getBoard().getKey()));
    return slim.build();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }

  private ActivateResponse call(ActivateRequest request, long began) throws Fallback {
    if (overdue != null && !overdue.isDone()) {
      throw late();
    }
    reconnect();
    long left = began + limitNanos - System.nanoTime();
    long patience =
        overdue == null || succeeded(overdue) ? left : Math.min(left, limitNanos / BRIEF_SHARE);
    Future<ActivateResponse> call =
        stub.withDeadlineAfter(left, TimeUnit.NANOSECONDS).activate(request);
    overdue = null;
    try {
      return await(call, patience);
    } catch (Fallback failure) {
      overdue = failure.reason.equals(Fallback.DEADLINE) ? call : null;
      throw failure;
    }
  }

  /** Left alone, gRPC waits ever longer before it tries a service that had gone. */
  private void reconnect() {
    if (channel.getState(true) == ConnectivityState.TRANSIENT_FAILURE) {
      CountDownLatch changed = new CountDownLatch(1);
      channel.notifyWhenStateChanged(ConnectivityState.TRANSIENT_FAILURE, changed::countDown);
      channel.resetConnectBackoff();
      try {
        changed.await(RECONNECT_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static boolean succeeded(Future<?> finished) {
    try {
      await(finished, 0);
      return true;
    } catch (Fallback failure) {
      return false;
    }
  }

  private static <T> T await(Future<T> call, long nanos) throws Fallback {
    try {
      return call.get(nanos, TimeUnit.NANOSECONDS);
    } catch (TimeoutException late) {
      throw late();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Fallback(Fallback.UNAVAILABLE, "The bot is stopping.");
    } catch (ExecutionException failure) {
      throw explain(Status.fromThrowable(failure));
    }
  }

  private static Fallback explain(Status status) {
    String detail = Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
    detail = detail.substring(0, Math.min(detail.length(), LONGEST_DETAIL));
    switch (status.getCode()) {
      case DEADLINE_EXCEEDED:
        return late();
      case UNAVAILABLE:
      case CANCELLED:
        return new Fallback(Fallback.UNAVAILABLE, "The service cannot be reached.");
      case UNAUTHENTICATED:
      case PERMISSION_DENIED:
        return new Fallback(Fallback.UNAVAILABLE, "The service refuses the token.");
      case UNIMPLEMENTED:
        return new Fallback(Fallback.UNAVAILABLE, "The service does not offer this call.");
      default:
        return new Fallback(Fallback.ILLEGAL, "The service failed: " + detail);
    }
  }

  private static Fallback late() {
    return new Fallback(Fallback.DEADLINE, "The service did not answer in time.");
  }

  private static ChannelCredentials credentials(BotOptions options) {
    if (!options.tls) {
      return InsecureChannelCredentials.create();
    }
    TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
    try {
      return (options.authority == null ? tls : tls.trustManager(options.authority.toFile()))
          .build();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(
          "Cannot read the certificate " + options.authority, unreadable);
    }
  }
}
