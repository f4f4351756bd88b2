package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource({
    "//h/d?user=u&password=a;b%21&ssl=true, a;b%21",
    "//h/d?user=u&password=a;b%21&ssl=true, a;b!",
    "h2:x;PASSWORD=a&b 100%;MODE=x, a&b 100%",
    "//h/d?sslpassword=key, key",
    "//h/d;SecretAccessKey=abc/def&x=1, abc/def",
    "//u:p@ss/w?rd@h:5432/d, p@ss/w?rd",
    "//h/d?AccessKeyID=id&SessionToken=t, id",
    "//h/c?extraCredentials=a:b;c&SSL=true, a:b;c",
    "//h/c?extraHeaders=X-Key:b, X-Key:b",
    "//u:1234@h/d, 1234"
  })
  void aPasswordIsMaskedWhereverADriverWouldEndIt(String url, String password) {
    assertThat(new Secrets(List.of(url), Map.of()).mask("<" + password + ">")).isEqualTo("<***>");
    assertThat(new Secrets(List.of(), Map.of("ASSAY_URL", url)).mask(password)).isEqualTo("***");
  }

  @ParameterizedTest
  @CsvSource({
    "//h:5432/d?user=a@b",
    "//[::1]:5432/d?user=a@b",
    "'//a:1,b:2/d?user=a@b'",
    "iam://cluster:us-east-1/d?DbUser=a@b"
  })
  void aPortOrARegionIsNoPassword(String url) {
    assertThat(new Secrets(List.of(url), Map.of()).mask(url)).isEqualTo(url);
  }

  @Test
  void trinosCredentialsMayNameAPasswordAndAreMasked() {
    String url = "jdbc:trino://localhost/c?extraCredentials=user:ann;password:hunter2";

    JdbcUrl.check(url);

    assertThat(new Secrets(List.of(url), Map.of()).mask(url)).endsWith("extraCredentials=***");
  }

  @ParameterizedTest
  @ValueSource(strings = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"})
  void awsVariablesAreMasked(String name) {
    assertThat(new Secrets(List.of(), Map.of(name, "a+b/c")).mask("<a+b/c>")).isEqualTo("<***>");
  }
}
